      *> CMQBNOL
      *> How a client may be moved within a uniform cluster.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQBNO.
         15 MQBNO-STRUCID PIC X(4).
         15 MQBNO-VERSION PIC S9(9) BINARY.
         15 MQBNO-APPLTYPE PIC S9(9) BINARY.
         15 MQBNO-TIMEOUT PIC S9(9) BINARY.
         15 MQBNO-OPTIONS PIC S9(9) BINARY.
