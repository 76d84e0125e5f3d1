S My uncle keep bees behind the libary .
A 2 3|||R:VERB:SVA|||keeps|||REQUIRED|||-NONE-|||0
A 6 7|||R:SPELL|||library|||REQUIRED|||-NONE-|||0

S The honey taste different in spring , but nobody knows why .
A 2 3|||R:VERB:TENSE|||tastes|||REQUIRED|||-NONE-|||0

S Last winter we build a shed for tools .
A 3 4|||R:VERB:TENSE|||built|||REQUIRED|||-NONE-|||0
A 7 7|||M:DET|||the|||REQUIRED|||-NONE-|||0

S She is a engineer at the water works .
A 2 3|||R:DET|||an|||REQUIRED|||-NONE-|||0

S We waited the tram for almost an hour .
A 2 2|||M:PREP|||for|||REQUIRED|||-NONE-|||0

S There is three bakeries in our neighborhod .
A 1 2|||R:VERB:SVA|||are|||REQUIRED|||-NONE-|||0
A 6 7|||R:SPELL|||neighborhood|||REQUIRED|||-NONE-|||0

S The river is low this year .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I am interested on old maps and sea charts .
A 3 4|||R:PREP|||in|||REQUIRED|||-NONE-|||0

S He gave me many advices about the exam .
A 3 4|||R:OTHER|||a lot of|||REQUIRED|||-NONE-|||0
A 4 5|||R:NOUN:NUM|||advice|||REQUIRED|||-NONE-|||0

S When the rain stopped we went back to the field .
A 4 4|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S tomorrow the market opens at seven and closes at noon .
A 0 1|||R:ORTH|||Tomorrow|||REQUIRED|||-NONE-|||0

S The children was excited about the puppit show .
A 2 3|||R:VERB:SVA|||were|||REQUIRED|||-NONE-|||0
A 6 7|||R:SPELL|||puppet|||REQUIRED|||-NONE-|||0

S Yesterday she teach us how to fold a paper boat .
A 2 3|||R:VERB:TENSE|||taught|||REQUIRED|||-NONE-|||0

S Our coach always say that sleep is important .
A 3 4|||R:VERB:SVA|||says|||REQUIRED|||-NONE-|||0

S Nadia has a small boat called Petrel .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I recieved your parcel in Monday .
A 1 2|||R:SPELL|||received|||REQUIRED|||-NONE-|||0
A 4 5|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S They have lived here since ten years .
A 4 5|||R:PREP|||for|||REQUIRED|||-NONE-|||0

S The soup needs more salt , I think .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We discussed about the plan over lunch .
A 2 3|||U:PREP||||||REQUIRED|||-NONE-|||0

S He do not like loud music .
A 1 2|||R:VERB:SVA|||does|||REQUIRED|||-NONE-|||0

S My sister is good in chess and at drawing .
A 4 5|||R:PREP|||at|||REQUIRED|||-NONE-|||0

S The museum has a old steam engine in it 's yard .
A 3 4|||R:DET|||an|||REQUIRED|||-NONE-|||0
A 8 10|||R:OTHER|||its|||REQUIRED|||-NONE-|||0

S If you will come early , we can get breakfast .
A 2 3|||U:VERB:TENSE||||||REQUIRED|||-NONE-|||0

S All the window were open becuase of the heat .
A 2 3|||R:NOUN:NUM|||windows|||REQUIRED|||-NONE-|||0
A 5 6|||R:SPELL|||because|||REQUIRED|||-NONE-|||0

S The quince tree flowered twice .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She bought new saddle for her bicycle .
A 2 2|||M:DET|||a|||REQUIRED|||-NONE-|||0

S I look forward to hear from you .
A 4 5|||R:VERB:FORM|||hearing|||REQUIRED|||-NONE-|||0

S The road to Tarnow is very narrow .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Two of my friend works at the harbour .
A 3 4|||R:NOUN:NUM|||friends|||REQUIRED|||-NONE-|||0
A 4 5|||R:VERB:SVA|||work|||REQUIRED|||-NONE-|||0

S It was the baddest storm in living memory .
A 3 4|||R:ADJ|||worst|||REQUIRED|||-NONE-|||0

S However the bridge stayed open .
A 1 1|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S We enjoy the concert last night .
A 1 2|||R:VERB:TENSE|||enjoyed|||REQUIRED|||-NONE-|||0

S The goverment wants to plant more trees and hedges .
A 1 2|||R:SPELL|||government|||REQUIRED|||-NONE-|||0

S He explained me how the pump works .
A 2 2|||M:PREP|||to|||REQUIRED|||-NONE-|||0

S My grandmother makes jam from plums .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Can you tell me where is the station ?
A 5 8|||R:WO|||the station is|||REQUIRED|||-NONE-|||0

S The price of flour have gone up again .
A 4 5|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0

S I usualy walk to work , but today I took the bus .
A 1 2|||R:SPELL|||usually|||REQUIRED|||-NONE-|||0

S She has wrote four letters to the council .
A 2 3|||R:VERB:FORM|||written|||REQUIRED|||-NONE-|||0

S This informations is out of date .
A 1 2|||R:NOUN:INFL|||information|||REQUIRED|||-NONE-|||0

S They arrived to the camp before dark .
A 2 3|||R:PREP|||at|||REQUIRED|||-NONE-|||0

S A heron stood in the shallows .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S After dinner we played cards .
A 2 2|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S He is more taller than his father .
A 2 3|||U:ADV||||||REQUIRED|||-NONE-|||0

S The sourdough need another hour .
A 2 3|||R:VERB:SVA|||needs|||REQUIRED|||-NONE-|||0

S We saw a owl on roof .
A 2 3|||R:DET|||an|||REQUIRED|||-NONE-|||0
A 5 5|||M:DET|||the|||REQUIRED|||-NONE-|||0

S I did not knew that the shop was closed .
A 3 4|||R:VERB:FORM|||know|||REQUIRED|||-NONE-|||0

S The teachers meet every wednesday .
A 4 5|||R:ORTH|||Wednesday|||REQUIRED|||-NONE-|||0

S It depends of the weather .
A 2 3|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S My brother want to be pilot .
A 2 3|||R:VERB:SVA|||wants|||REQUIRED|||-NONE-|||0
A 5 5|||M:DET|||a|||REQUIRED|||-NONE-|||0

S The ladder is too short and too heavy .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She speak spanish at home .
A 1 2|||R:VERB:SVA|||speaks|||REQUIRED|||-NONE-|||0
A 2 3|||R:ORTH|||Spanish|||REQUIRED|||-NONE-|||0

S We were suprised by the big crowd .
A 2 3|||R:SPELL|||surprised|||REQUIRED|||-NONE-|||0

S In 2019 they move to a village near the coast .
A 3 4|||R:VERB:TENSE|||moved|||REQUIRED|||-NONE-|||0

S Everyone have a key to cellar .
A 1 2|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0
A 5 5|||M:DET|||the|||REQUIRED|||-NONE-|||0

S The night train leaves from platform two .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I am agree with your idea .
A 1 2|||U:VERB:TENSE||||||REQUIRED|||-NONE-|||0

S He lended me his binoculers .
A 1 2|||R:VERB:INFL|||lent|||REQUIRED|||-NONE-|||0
A 4 5|||R:SPELL|||binoculars|||REQUIRED|||-NONE-|||0

S The lake freezes in January , so we skate on it .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She is married with a carpenter .
A 3 4|||R:PREP|||to|||REQUIRED|||-NONE-|||0

S Many peoples think that bats are blind .
A 1 2|||R:NOUN:NUM|||people|||REQUIRED|||-NONE-|||0

S Although it was late the cafe was full .
A 4 4|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S We need buy milk and tomatos .
A 2 2|||M:VERB:FORM|||to|||REQUIRED|||-NONE-|||0
A 5 6|||R:NOUN:INFL|||tomatoes|||REQUIRED|||-NONE-|||0

S The dog bark whenever the postman comes .
A 2 3|||R:VERB:SVA|||barks|||REQUIRED|||-NONE-|||0

S I have seen that film twice .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S They spent the hole day in garden .
A 3 4|||R:SPELL|||whole|||REQUIRED|||-NONE-|||0
A 6 6|||M:DET|||the|||REQUIRED|||-NONE-|||0

S My adress has changed and so has my number .
A 1 2|||R:SPELL|||address|||REQUIRED|||-NONE-|||0

S He stopped to smoke five years ago .
A 2 4|||R:VERB:FORM|||smoking|||REQUIRED|||-NONE-|||0

S The choir sing in Sunday mornings .
A 2 3|||R:VERB:SVA|||sings|||REQUIRED|||-NONE-|||0
A 3 4|||R:PREP|||on|||REQUIRED|||-NONE-|||0

S A fox took one of our hen .
A 6 7|||R:NOUN:NUM|||hens|||REQUIRED|||-NONE-|||0

S The path follows the canal for six miles .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She asked for an glass of water .
A 3 4|||R:DET|||a|||REQUIRED|||-NONE-|||0

S We was tired , but we kept walking .
A 1 2|||R:VERB:SVA|||were|||REQUIRED|||-NONE-|||0

S I forget my umbrella on the ferry yesterday .
A 1 2|||R:VERB:TENSE|||forgot|||REQUIRED|||-NONE-|||0

S The enviroment matters to young voters .
A 1 2|||R:SPELL|||environment|||REQUIRED|||-NONE-|||0

S He is afraid from deep water .
A 3 4|||R:PREP|||of|||REQUIRED|||-NONE-|||0

S First wash the rice in cold water .
A 1 1|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S Our team has win the cup three time .
A 3 4|||R:VERB:FORM|||won|||REQUIRED|||-NONE-|||0
A 7 8|||R:NOUN:NUM|||times|||REQUIRED|||-NONE-|||0

S The kiln takes a day to cool .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She dont eat meat .
A 1 2|||R:OTHER|||does not|||REQUIRED|||-NONE-|||0

S I definately want to see the islands .
A 1 2|||R:SPELL|||definitely|||REQUIRED|||-NONE-|||0

S They listened the radio all evening .
A 2 2|||M:PREP|||to|||REQUIRED|||-NONE-|||0

S The furnitures arrived in a green van .
A 1 2|||R:NOUN:INFL|||furniture|||REQUIRED|||-NONE-|||0

S My cousin is studying medicine in Porto .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S He runned to catch last bus .
A 1 2|||R:VERB|||ran|||REQUIRED|||-NONE-|||0
A 4 4|||M:DET|||the|||REQUIRED|||-NONE-|||0

S There are a lot of snow on the hills .
A 1 2|||R:VERB:SVA|||is|||REQUIRED|||-NONE-|||0

S The clock in the hall is slow .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We can to meet at the gate .
A 2 3|||U:VERB:FORM||||||REQUIRED|||-NONE-|||0

S She felt embarassed about the mistake .
A 2 3|||R:SPELL|||embarrassed|||REQUIRED|||-NONE-|||0

S Last summer I work on a fruit farm .
A 3 4|||R:VERB:TENSE|||worked|||REQUIRED|||-NONE-|||0

S The tickets costs twelve euros each and include a drink .
A 2 3|||R:VERB:SVA|||cost|||REQUIRED|||-NONE-|||0

S I prefer tea than coffee .
A 3 4|||R:PREP|||to|||REQUIRED|||-NONE-|||0

S His neigbour plays trumpet .
A 1 2|||R:SPELL|||neighbour|||REQUIRED|||-NONE-|||0
A 3 3|||M:DET|||the|||REQUIRED|||-NONE-|||0

S If it rains the match will be cancelled .
A 3 3|||M:PUNCT|||,|||REQUIRED|||-NONE-|||0

S These kind of apples keep well .
A 1 2|||R:NOUN:NUM|||kinds|||REQUIRED|||-NONE-|||0

S The vet said that the calf was healthy .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S She has been ill from Friday .
A 4 5|||R:PREP|||since|||REQUIRED|||-NONE-|||0

S We finaly reached top of the hill .
A 1 2|||R:SPELL|||finally|||REQUIRED|||-NONE-|||0
A 3 3|||M:DET|||the|||REQUIRED|||-NONE-|||0

S He make his own cheese and sells it .
A 1 2|||R:VERB:SVA|||makes|||REQUIRED|||-NONE-|||0

S I put the keys in the table .
A 4 5|||R:PREP|||on|||REQUIRED|||-NONE-|||0

