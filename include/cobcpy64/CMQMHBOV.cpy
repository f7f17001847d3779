      *> CMQMHBOV
      *> Options for MQMHBUF.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQMHBO.
         15 MQMHBO-STRUCID PIC X(4) VALUE 'MHBO'.
         15 MQMHBO-VERSION PIC S9(9) BINARY VALUE 1.
         15 MQMHBO-OPTIONS PIC S9(9) BINARY VALUE 1.
