      *> CMQCFSLV
      *> A PCF parameter holding a list of strings.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFSL.
         15 MQCFSL-TYPE PIC S9(9) BINARY VALUE 6.
         15 MQCFSL-STRUCLENGTH PIC S9(9) BINARY VALUE 24.
         15 MQCFSL-PARAMETER PIC S9(9) BINARY VALUE 0.
         15 MQCFSL-CODEDCHARSETID PIC S9(9) BINARY VALUE 0.
         15 MQCFSL-COUNT PIC S9(9) BINARY VALUE 0.
         15 MQCFSL-STRINGLENGTH PIC S9(9) BINARY VALUE 0.
