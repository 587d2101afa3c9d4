\ The median roll: the middle one of three d20, with both ends open.
dice := 3d20;

\ One more d6, rolled again and added for as long as it shows 6.
extra := sum accumulate die := d6 while die = 6;

\ A 20 adds it, even beside a 1. A 1 without a 20 subtracts it.
swing := if 20 = dice then extra else if 1 = dice then -extra else 0;

median dice + swing + bonus ~ 0
