      *> CMQCFILV
      *> A PCF parameter holding a list of integers.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFIL.
         15 MQCFIL-TYPE PIC S9(9) BINARY VALUE 5.
         15 MQCFIL-STRUCLENGTH PIC S9(9) BINARY VALUE 16.
         15 MQCFIL-PARAMETER PIC S9(9) BINARY VALUE 0.
         15 MQCFIL-COUNT PIC S9(9) BINARY VALUE 0.
