      *> CMQSMPOV
      *> Options for MQSETMP.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQSMPO.
         15 MQSMPO-STRUCID PIC X(4) VALUE 'SMPO'.
         15 MQSMPO-VERSION PIC S9(9) BINARY VALUE 1.
         15 MQSMPO-OPTIONS PIC S9(9) BINARY VALUE 0.
         15 MQSMPO-VALUEENCODING PIC S9(9) BINARY VALUE 273.
         15 MQSMPO-VALUECCSID PIC S9(9) BINARY VALUE -3.
