"""Synthetic sentences with a number in them. Each slot names the kind of number that fills it."""

# For each language, the frames of the training corpus, and then those that it lacks.
FRAMES = {
    "en": (
        """I am in room {room}.|Wake me at {hour}.|Wake me at {time}, please.|I need {count} towels.
        |The train leaves at {time}.|Book a table for {count} people.|Set an alarm for {time}.
        |The hotel was built in {year}.|My code is {code}.|It costs {euros}.|Wait {count} minutes.
        |The town has {large} inhabitants.|It is {minus} degrees outside.|It weighs {decimal} kilos.
        |Breakfast is at {hour} tomorrow.|Call extension {room}.""",
        """Take the bags to room {room} now.|The museum closes at {time} on Sundays.
        |She was born in {year}.|We walked {count} miles.|Our flight is {room}.
        |Dial {code} for help.
        |They sold {large} tickets.|The bill comes to {euros}.|I must be back by {time}.
        |The shop opens at {hour}.|Take bus {count} to the beach.|The war ended in {year}, I think.
        |The lake is {decimal} metres deep.|It fell to {minus} last night.""",
    ),
    "es": (
        """Estoy en la habitación {room}.|Despiértame a las {hour}.|Necesito {count} toallas.
        |Despiértame a las {time}, por favor.|El tren sale a las {time}.|Espera {count} minutos.
        |Reserva una mesa para {count} personas.|Pon una alarma para las {time}.|Cuesta {euros}.
        |El hotel se construyó en {year}.|Mi código es {code}.|El pueblo tiene {large} habitantes.
        |Fuera hace {minus} grados.|Pesa {decimal} kilos.|El desayuno es a las {hour} mañana.""",
        """Suba las maletas a la habitación {room} ahora.|El museo cierra a las {time} los domingos.
        |Ella nació en {year}.|Anduvimos {count} kilómetros.|Nuestro vuelo es el {room}.
        |Marque el {code} para pedir ayuda.|Vendieron {large} entradas.|La cuenta suma {euros}.
        |Debo volver antes de las {time}.|La tienda abre a las {hour}.|Tome el autobús {count} aquí.
        |El lago tiene {decimal} metros de fondo.|Anoche bajó hasta {minus}.""",
    ),
    "eu": (
        """{room} gelan nago.|Esnatu nazazu {hour}.|Esnatu nazazu {time}, mesedez.|Trena {time} doa.
        |{count} eskuoihal behar ditut.|Itxaron {count} minutu.|Jarri alarma bat goizeko {time}.
        |Erreserbatu mahai bat {count} lagunentzat.|Hotela {year} urtean eraiki zen.
        |Nire kodea {code} da.|{euros} balio du.|Herriak {large} biztanle ditu.
        |Kanpoan {minus} gradu daude.|{decimal} kilo pisatzen du.|Gosaria bihar {hour} da.""",
        """Eraman maletak {room} gelara orain.|Museoa {time} ixten da igandeetan.
        |Bera {year} urtean jaio zen.|{count} kilometro egin genituen.|Gure hegaldia {room} da.
        |Markatu {code} laguntza eskatzeko.|{large} sarrera saldu zituzten.|Kontua {euros} da.
        |Arratsaldeko {time} itzuliko naiz.|Denda {hour} irekitzen da.|Hartu {count} autobusa hemen.
        |Aintzirak {decimal} metroko sakonera du.|Bart {minus} gradu egin zuen.""",
    ),
}
