      *> CMQTMC2L
      *> An MQTM as text, for the started program's command line.
      *> Generated from Carteiro's abi/ tables; do not edit.
       10 MQTMC.
         15 MQTMC-STRUCID PIC X(4).
         15 MQTMC-VERSION PIC X(4).
         15 MQTMC-QNAME PIC X(48).
         15 MQTMC-PROCESSNAME PIC X(48).
         15 MQTMC-TRIGGERDATA PIC X(64).
         15 MQTMC-APPLTYPE PIC X(4).
         15 MQTMC-APPLID PIC X(256).
         15 MQTMC-ENVDATA PIC X(128).
         15 MQTMC-USERDATA PIC X(128).
         15 MQTMC-QMGRNAME PIC X(48).
