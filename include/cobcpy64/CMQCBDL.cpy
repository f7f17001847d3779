      *> CMQCBDL
      *> Describes a callback to MQCB.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCBD.
         15 MQCBD-STRUCID PIC X(4).
         15 MQCBD-VERSION PIC S9(9) BINARY.
         15 MQCBD-CALLBACKTYPE PIC S9(9) BINARY.
         15 MQCBD-OPTIONS PIC S9(9) BINARY.
         15 MQCBD-CALLBACKAREA POINTER.
         15 MQCBD-CALLBACKFUNCTION POINTER.
         15 MQCBD-CALLBACKNAME PIC X(128).
         15 MQCBD-MAXMSGLENGTH PIC S9(9) BINARY.
