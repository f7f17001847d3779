      *> CMQMHBOL
      *> Options for MQMHBUF.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQMHBO.
         15 MQMHBO-STRUCID PIC X(4).
         15 MQMHBO-VERSION PIC S9(9) BINARY.
         15 MQMHBO-OPTIONS PIC S9(9) BINARY.
