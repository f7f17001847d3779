      *> CMQSROL
      *> Options for MQSUBRQ.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQSRO.
         15 MQSRO-STRUCID PIC X(4).
         15 MQSRO-VERSION PIC S9(9) BINARY.
         15 MQSRO-OPTIONS PIC S9(9) BINARY.
         15 MQSRO-NUMPUBS PIC S9(9) BINARY.
