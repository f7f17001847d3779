      *> CMQCMHOV
      *> Options for MQCRTMH.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCMHO.
         15 MQCMHO-STRUCID PIC X(4) VALUE 'CMHO'.
         15 MQCMHO-VERSION PIC S9(9) BINARY VALUE 1.
         15 MQCMHO-OPTIONS PIC S9(9) BINARY VALUE 0.
