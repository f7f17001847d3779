      *> CMQDMHOV
      *> Options for MQDLTMH.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQDMHO.
         15 MQDMHO-STRUCID PIC X(4) VALUE 'DMHO'.
         15 MQDMHO-VERSION PIC S9(9) BINARY VALUE 1.
         15 MQDMHO-OPTIONS PIC S9(9) BINARY VALUE 0.
