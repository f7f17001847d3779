      *> CMQCHRVV
      *> A string of any length, found by pointer or offset.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQCHARV.
         15 MQCHARV-VSPTR POINTER VALUE NULL.
         15 MQCHARV-VSOFFSET PIC S9(9) BINARY VALUE 0.
         15 MQCHARV-VSBUFSIZE PIC S9(9) BINARY VALUE 0.
         15 MQCHARV-VSLENGTH PIC S9(9) BINARY VALUE 0.
         15 MQCHARV-VSCCSID PIC S9(9) BINARY VALUE -3.
