      *> CMQCFXLL
      *> A PCF parameter holding a list of 64-bit integers.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFIL64.
         15 MQCFIL64-TYPE PIC S9(9) BINARY.
         15 MQCFIL64-STRUCLENGTH PIC S9(9) BINARY.
         15 MQCFIL64-PARAMETER PIC S9(9) BINARY.
         15 MQCFIL64-COUNT PIC S9(9) BINARY.
