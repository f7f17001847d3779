      *> CMQDMPOV
      *> Options for MQDLTMP.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQDMPO.
         15 MQDMPO-STRUCID PIC X(4) VALUE 'DMPO'.
         15 MQDMPO-VERSION PIC S9(9) BINARY VALUE 1.
         15 MQDMPO-OPTIONS PIC S9(9) BINARY VALUE 0.
