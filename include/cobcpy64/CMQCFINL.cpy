      *> CMQCFINL
      *> A PCF parameter holding an integer.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFIN.
         15 MQCFIN-TYPE PIC S9(9) BINARY.
         15 MQCFIN-STRUCLENGTH PIC S9(9) BINARY.
         15 MQCFIN-PARAMETER PIC S9(9) BINARY.
         15 MQCFIN-VALUE PIC S9(9) BINARY.
