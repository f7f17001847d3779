      *> CMQBMHOL
      *> Options for MQBUFMH.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQBMHO.
         15 MQBMHO-STRUCID PIC X(4).
         15 MQBMHO-VERSION PIC S9(9) BINARY.
         15 MQBMHO-OPTIONS PIC S9(9) BINARY.
