      *> CMQRFH2L
      *> Heads a message with folders of properties.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQRFH2.
         15 MQRFH2-STRUCID PIC X(4).
         15 MQRFH2-VERSION PIC S9(9) BINARY.
         15 MQRFH2-STRUCLENGTH PIC S9(9) BINARY.
         15 MQRFH2-ENCODING PIC S9(9) BINARY.
         15 MQRFH2-CODEDCHARSETID PIC S9(9) BINARY.
         15 MQRFH2-FORMAT PIC X(8).
         15 MQRFH2-FLAGS PIC S9(9) BINARY.
         15 MQRFH2-NAMEVALUECCSID PIC S9(9) BINARY.
