      *> CMQCFBSV
      *> A PCF parameter holding a byte string.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFBS.
         15 MQCFBS-TYPE PIC S9(9) BINARY VALUE 9.
         15 MQCFBS-STRUCLENGTH PIC S9(9) BINARY VALUE 16.
         15 MQCFBS-PARAMETER PIC S9(9) BINARY VALUE 0.
         15 MQCFBS-STRINGLENGTH PIC S9(9) BINARY VALUE 0.
