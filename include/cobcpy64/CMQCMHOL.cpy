      *> CMQCMHOL
      *> Options for MQCRTMH.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCMHO.
         15 MQCMHO-STRUCID PIC X(4).
         15 MQCMHO-VERSION PIC S9(9) BINARY.
         15 MQCMHO-OPTIONS PIC S9(9) BINARY.
