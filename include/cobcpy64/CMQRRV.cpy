      *> CMQRRV
      *> The outcome for one destination of a distribution list.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQRR.
         15 MQRR-COMPCODE PIC S9(9) BINARY VALUE 0.
         15 MQRR-REASON PIC S9(9) BINARY VALUE 0.
