      *> CMQCFGRL
      *> A PCF parameter that groups those after it.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCFGR.
         15 MQCFGR-TYPE PIC S9(9) BINARY.
         15 MQCFGR-STRUCLENGTH PIC S9(9) BINARY.
         15 MQCFGR-PARAMETER PIC S9(9) BINARY.
         15 MQCFGR-PARAMETERCOUNT PIC S9(9) BINARY.
