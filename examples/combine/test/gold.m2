S The harbour look beautifull at dawn .
A 2 3|||R:VERB:SVA|||looks|||REQUIRED|||-NONE-|||0
A 3 4|||R:SPELL|||beautiful|||REQUIRED|||-NONE-|||0

S My aunt is a honest woman .
A 3 4|||R:DET|||an|||REQUIRED|||-NONE-|||0

S We paint the fence last weekend , but it is peeling .
A 1 2|||R:VERB:TENSE|||painted|||REQUIRED|||-NONE-|||0

S The pottery class starts in Tuesday .
A 4 5|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S She carry notebook everywhere .
A 1 2|||R:VERB:SVA|||carries|||REQUIRED|||-NONE-|||0
A 2 2|||M:DET|||a|||REQUIRED|||-NONE-|||0

S The geese fly south in October .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I was dissapointed by the ending .
A 2 3|||R:SPELL|||disappointed|||REQUIRED|||-NONE-|||0

S When he woke up the tent was full of water .
A 4 4|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S They has two goats and a donkey .
A 1 2|||R:VERB:SVA|||have|||REQUIRED|||-NONE-|||0

S He is responsible of lights .
A 3 4|||R:PREP|||for|||REQUIRED|||-NONE-|||0
A 4 4|||M:DET|||the|||REQUIRED|||-NONE-|||0

S The bread smells good .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We buyed some strawberrys at the market .
A 1 2|||R:VERB:INFL|||bought|||REQUIRED|||-NONE-|||0
A 3 4|||R:NOUN:INFL|||strawberries|||REQUIRED|||-NONE-|||0

S Both bridge were closed for repairs .
A 1 2|||R:NOUN:NUM|||bridges|||REQUIRED|||-NONE-|||0

S She think that the calender is wrong .
A 1 2|||R:VERB:SVA|||thinks|||REQUIRED|||-NONE-|||0
A 4 5|||R:MORPH|||calendar|||REQUIRED|||-NONE-|||0

S I have never flew in helicopter .
A 3 4|||R:VERB:FORM|||flown|||REQUIRED|||-NONE-|||0
A 5 5|||M:DET|||a|||REQUIRED|||-NONE-|||0

S The lighthouse is painted red and white .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Finally add the herbs and stir .
A 1 1|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S He go to the dentist yesterday .
A 1 2|||R:VERB:TENSE|||went|||REQUIRED|||-NONE-|||0

S Our libary lends tools as well as books .
A 1 2|||R:SPELL|||library|||REQUIRED|||-NONE-|||0

S They are proud for their daughter .
A 3 4|||R:PREP|||of|||REQUIRED|||-NONE-|||0

S The rowan by the gate is full of berries .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S My father drive a electric van .
A 2 3|||R:VERB:SVA|||drives|||REQUIRED|||-NONE-|||0
A 3 4|||R:DET|||an|||REQUIRED|||-NONE-|||0

S We should leave before tide turns .
A 4 4|||M:DET|||the|||REQUIRED|||-NONE-|||0

S She sended me a card from norway .
A 1 2|||R:VERB:INFL|||sent|||REQUIRED|||-NONE-|||0
A 6 7|||R:ORTH|||Norway|||REQUIRED|||-NONE-|||0

S The players was waiting the referee .
A 2 3|||R:VERB:SVA|||were|||REQUIRED|||-NONE-|||0
A 4 4|||M:PREP|||for|||REQUIRED|||-NONE-|||0

S I like long walks in the autumn .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S He could not found his glases .
A 3 4|||R:VERB:FORM|||find|||REQUIRED|||-NONE-|||0
A 5 6|||R:SPELL|||glasses|||REQUIRED|||-NONE-|||0

S The well is forty feet deep .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Two years ago she start to learn cello .
A 4 5|||R:VERB:TENSE|||started|||REQUIRED|||-NONE-|||0
A 7 7|||M:DET|||the|||REQUIRED|||-NONE-|||0

S It is neccessary to book a table or to come early .
A 2 3|||R:SPELL|||necessary|||REQUIRED|||-NONE-|||0

S The cat sleep in the warm stones .
A 2 3|||R:VERB:SVA|||sleeps|||REQUIRED|||-NONE-|||0
A 3 4|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S We got a letter from the school .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Because the road was icy we stayed at home .
A 5 5|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S He has three childs and parrot .
A 3 4|||R:NOUN:INFL|||children|||REQUIRED|||-NONE-|||0
A 5 5|||M:DET|||a|||REQUIRED|||-NONE-|||0

S The begining of the book is slow .
A 1 2|||R:SPELL|||beginning|||REQUIRED|||-NONE-|||0

S She insisted in paying for the meal .
A 2 3|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S I seperate the glass from the paper and the tins .
A 1 2|||R:SPELL|||separate|||REQUIRED|||-NONE-|||0

S The baker get up at four .
A 2 3|||R:VERB:SVA|||gets|||REQUIRED|||-NONE-|||0

S They swimmed across bay .
A 1 2|||R:VERB|||swam|||REQUIRED|||-NONE-|||0
A 3 3|||M:DET|||the|||REQUIRED|||-NONE-|||0

S The orchard belongs to the whole village .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

