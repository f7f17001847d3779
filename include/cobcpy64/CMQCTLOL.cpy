      *> CMQCTLOL
      *> Options for MQCTL.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCTLO.
         15 MQCTLO-STRUCID PIC X(4).
         15 MQCTLO-VERSION PIC S9(9) BINARY.
         15 MQCTLO-OPTIONS PIC S9(9) BINARY.
         15 MQCTLO-RESERVED PIC S9(9) BINARY.
         15 MQCTLO-CONNECTIONAREA POINTER.
