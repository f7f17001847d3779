      *> CMQCFSTL
      *> A PCF parameter holding a string.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFST.
         15 MQCFST-TYPE PIC S9(9) BINARY.
         15 MQCFST-STRUCLENGTH PIC S9(9) BINARY.
         15 MQCFST-PARAMETER PIC S9(9) BINARY.
         15 MQCFST-CODEDCHARSETID PIC S9(9) BINARY.
         15 MQCFST-STRINGLENGTH PIC S9(9) BINARY.
