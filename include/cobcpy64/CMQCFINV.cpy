      *> CMQCFINV
      *> A PCF parameter holding an integer.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFIN.
         15 MQCFIN-TYPE PIC S9(9) BINARY VALUE 3.
         15 MQCFIN-STRUCLENGTH PIC S9(9) BINARY VALUE 16.
         15 MQCFIN-PARAMETER PIC S9(9) BINARY VALUE 0.
         15 MQCFIN-VALUE PIC S9(9) BINARY VALUE 0.
