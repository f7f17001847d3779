      *> CMQCFSFL
      *> A PCF filter on a string.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFSF.
         15 MQCFSF-TYPE PIC S9(9) BINARY.
         15 MQCFSF-STRUCLENGTH PIC S9(9) BINARY.
         15 MQCFSF-PARAMETER PIC S9(9) BINARY.
         15 MQCFSF-OPERATOR PIC S9(9) BINARY.
         15 MQCFSF-CODEDCHARSETID PIC S9(9) BINARY.
         15 MQCFSF-FILTERVALUELENGTH PIC S9(9) BINARY.
