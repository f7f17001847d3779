      *> CMQCFBFL
      *> A PCF filter on a byte string.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFBF.
         15 MQCFBF-TYPE PIC S9(9) BINARY.
         15 MQCFBF-STRUCLENGTH PIC S9(9) BINARY.
         15 MQCFBF-PARAMETER PIC S9(9) BINARY.
         15 MQCFBF-OPERATOR PIC S9(9) BINARY.
         15 MQCFBF-FILTERVALUELENGTH PIC S9(9) BINARY.
