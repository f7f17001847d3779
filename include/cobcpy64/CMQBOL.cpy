      *> CMQBOL
      *> Options for MQBEGIN.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQBO.
         15 MQBO-STRUCID PIC X(4).
         15 MQBO-VERSION PIC S9(9) BINARY.
         15 MQBO-OPTIONS PIC S9(9) BINARY.
