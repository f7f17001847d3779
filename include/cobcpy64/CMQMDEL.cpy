      *> CMQMDEL
      *> What version 2 adds to an MQMD, as a message header.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQMDE.
         15 MQMDE-STRUCID PIC X(4).
         15 MQMDE-VERSION PIC S9(9) BINARY.
         15 MQMDE-STRUCLENGTH PIC S9(9) BINARY.
         15 MQMDE-ENCODING PIC S9(9) BINARY.
         15 MQMDE-CODEDCHARSETID PIC S9(9) BINARY.
         15 MQMDE-FORMAT PIC X(8).
         15 MQMDE-FLAGS PIC S9(9) BINARY.
         15 MQMDE-GROUPID PIC X(24).
         15 MQMDE-MSGSEQNUMBER PIC S9(9) BINARY.
         15 MQMDE-OFFSET PIC S9(9) BINARY.
         15 MQMDE-MSGFLAGS PIC S9(9) BINARY.
         15 MQMDE-ORIGINALLENGTH PIC S9(9) BINARY.
