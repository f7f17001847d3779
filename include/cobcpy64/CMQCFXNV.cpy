      *> CMQCFXNV
      *> A PCF parameter holding a 64-bit integer.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFIN64.
         15 MQCFIN64-TYPE PIC S9(9) BINARY VALUE 23.
         15 MQCFIN64-STRUCLENGTH PIC S9(9) BINARY VALUE 24.
         15 MQCFIN64-PARAMETER PIC S9(9) BINARY VALUE 0.
         15 MQCFIN64-RESERVED PIC S9(9) BINARY VALUE 0.
         15 MQCFIN64-VALUE PIC S9(18) BINARY VALUE 0.
