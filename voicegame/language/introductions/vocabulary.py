"""The words that show where a name begins and ends. A name need not be listed to be taken."""

from voicegame.language.normalise.lexicon import GIVEN_NAMES, word_set

FIRST_NAMES = GIVEN_NAMES | word_set("""
    aaron abby abdul abigail ada aditya ahmed aidan aiden aisha al albie alexandra alfie ali
    alicia alison amanda amber amelia amir amit ana andrea angela angus anita annie anya aoife
    archie aria arjun arlo asha ashley audrey austin ava barbara bea becky bella beth bethany
    betty bev bo bonnie brad brandon brenda bridget brooke caitlin caleb callum cameron carla
    carmen caroline cath cathy chen cheryl chloe christine ciara cindy claire clara clare clive
    cody connor craig cy daisy danielle danny darren dawn dean debbie deborah declan dee denise
    dennis derek diane diego dmitri dom dominic don donna doris dorothy doug duncan dylan ed
    eileen elaine eleanor elena eli elijah eliza ella ellen ellie elliot elsie erin esme ethan
    eva evan eve evelyn evie ewan faith fatima fay felix finlay finley finn fiona florence fran
    frances frankie fraser freya gail gareth gavin gemma geoff georgia gill gillian grace greg
    gus hal hamish hamza hannah harper harrison harvey hassan hayley hazel heather heidi holly
    hope hugo ibrahim imogen imran ingrid irene isabel isabella isabelle isla ivan ivy izzy
    jackson jacob jade jake jan janet jasmine jasper jay jen jenny jerry jess jill jo joan
    joanna joel joey jordan jose josh joshua joy joyce jude judith judy julian julie june justin
    kai karen katherine kathy katie kayla kelly kenji kerry kieran kim kirsty kwame kyle lara
    larry lauren layla leah leo leon lesley lexi liam libby lily linda lisa liz lizzie logan
    lola lorna lottie lou louise luca lucas luis luke luna lydia lynn maddie madison maggie
    maisie mandy marcus martha mason matilda maureen may maya meg megan mei mel melanie melissa
    mia michelle mila milo mo mohammed molly monica muhammad nadia nancy naomi natalie natasha
    nathan niamh nicky nicola nicole nina noah nora ollie olly olu omar owen pam pat patricia
    paula pauline pedro peggy penny phoebe pippa polly poppy priya rahul raj ravi ray reggie
    reuben rhys rich rick riley rita robbie robin rohan ronnie rose rosie ross ruby russell ruth
    ryan sally samantha sandra sandy sanjay sara scarlett scott seb shane shannon sharon shaun
    sheila shirley sian sid sienna siobhan sofia sophia stacey stan stanley stella steph
    stephanie stuart sue susie sylvia tanya tara tariq teddy tess theo tilly tina toby todd
    tracy trevor tyler val valerie vanessa vicky victor vikram vince violet wei wendy will
    willow yasmin yusuf yvonne zac zach zain zara zoe
""")
# These often end a double name, such as Mary Jane.
SECOND_NAMES = word_set("""
    ann anne beth grace james jane jean jo joe lee lou louise lynn marie may paul ray rose
""")
TITLES = word_set("""
    the team captain uncle aunt auntie aunty granny grandma grandad grandpa mr mrs dr big little
""")
# These come between a name and what is said of it, and add nothing.
GLUE = word_set("""
    is am are 's 'm 're playing joining too also here speaking please thanks today tonight again
    actually all
""")
# So do these, but other talk is full of them, so beside them a name must be plainly one.
LOOSE = word_set("""
    be 'll to go goes going want wants would like can play plays join joins in us first second
    third next last as there time this now about think
""")
# These show that a clause is about something else too.
GRAMMAR = word_set("""
    other another else same my you your him his her it its our them their that these those what
    where when why how which whose was were been do does did have has had could shall should
    must let not don't isn't can't won't didn't on at for from up down off out over if or
    because some any everyone everybody nobody anyone someone whoever nothing something yet very
    really get got come need know wait yes yeah yep yup no nope nah ok okay sure right correct
    absolutely definitely certainly exactly indeed fine alright maybe sorry hello ready dunno um
    er hmm oh
""")
