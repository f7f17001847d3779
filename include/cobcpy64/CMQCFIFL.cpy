      *> CMQCFIFL
      *> A PCF filter on an integer.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFIF.
         15 MQCFIF-TYPE PIC S9(9) BINARY.
         15 MQCFIF-STRUCLENGTH PIC S9(9) BINARY.
         15 MQCFIF-PARAMETER PIC S9(9) BINARY.
         15 MQCFIF-OPERATOR PIC S9(9) BINARY.
         15 MQCFIF-FILTERVALUE PIC S9(9) BINARY.
