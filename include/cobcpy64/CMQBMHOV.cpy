      *> CMQBMHOV
      *> Options for MQBUFMH.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQBMHO.
         15 MQBMHO-STRUCID PIC X(4) VALUE 'BMHO'.
         15 MQBMHO-VERSION PIC S9(9) BINARY VALUE 1.
         15 MQBMHO-OPTIONS PIC S9(9) BINARY VALUE 1.
