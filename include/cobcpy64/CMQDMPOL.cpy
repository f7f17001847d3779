      *> CMQDMPOL
      *> Options for MQDLTMP.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQDMPO.
         15 MQDMPO-STRUCID PIC X(4).
         15 MQDMPO-VERSION PIC S9(9) BINARY.
         15 MQDMPO-OPTIONS PIC S9(9) BINARY.
