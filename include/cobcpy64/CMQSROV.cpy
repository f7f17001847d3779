      *> CMQSROV
      *> Options for MQSUBRQ.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQSRO.
         15 MQSRO-STRUCID PIC X(4) VALUE 'SRO '.
         15 MQSRO-VERSION PIC S9(9) BINARY VALUE 1.
         15 MQSRO-OPTIONS PIC S9(9) BINARY VALUE 0.
         15 MQSRO-NUMPUBS PIC S9(9) BINARY VALUE 0.
