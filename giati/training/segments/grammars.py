"""What the chunker knows of Spanish and Basque."""

from typing import NamedTuple

Lists = dict[str, tuple[str, ...]]


class Grammar(NamedTuple):
    """A word's tag is that of its `closed` class, or else of its ending, or else `open`.

    The first match counts. `followers` are the tags that carry on a chunk after each tag.
    """

    closed: Lists
    endings: Lists
    followers: Lists


def _lists(**lists: str) -> Lists:
    return {tag: tuple(members.split()) for tag, members in lists.items()}


# Function words open a Spanish chunk, and content words fill it.
_SPANISH = Grammar(
    closed=_lists(
        preposition="""a al ante bajo con contra de del desde durante en entre hacia hasta mediante
            para por según sin sobre tras""",
        determiner="""el la los las un una unos unas este esta estos estas ese esa esos esas aquel
            aquella aquellos aquellas mi mis tu tus su sus nuestro nuestra nuestros nuestras vuestro
            vuestra vuestros vuestras cada todo toda todos todas otro otra otros otras algún alguna
            algunos algunas ningún ninguna cualquier varios varias mucho mucha muchos muchas poco
            poca pocos pocas cuánto cuánta cuántos cuántas qué""",
        degree="muy más menos tan bastante demasiado",
        conjunction="""y e o u ni pero sino aunque que porque pues si como cuando donde mientras
            quien quienes cuál cuáles quién cómo cuándo dónde""",
        clitic="no me te se nos os le les lo",
        auxiliary="""he has ha hemos habéis han había habían habrá habrán haya hayan hay soy eres es
            somos sois son era eran fue fueron será serán sea sean sido estoy estás está estamos
            estáis están estaba estaban estará estarán esté estén puedo puedes puede podemos pueden
            podría podrían podrá debo debe debemos deben voy vas va vamos van quiero quiere
            queremos quieren tengo tiene tenemos tienen""",
    ),
    endings=_lists(
        verb="""ando iendo arse erse irse amos emos imos aron ieron aba aban ará erá irá arán erán
            irán aría ería iría ó""",
    ),
    followers=_lists(
        preposition="determiner degree open verb",
        determiner="determiner degree open",
        degree="open",
        clitic="clitic auxiliary verb open",
        auxiliary="auxiliary verb open",
        open="open degree",
    ),
)

# A case ending, determiner or auxiliary closes a Basque chunk. A genitive waits for its noun;
# before an auxiliary, its `-ko` marks the future.
_BASQUE = Grammar(
    closed=_lists(
        conjunction="eta edo ala baina baino baizik ordea beraz bestela nahiz ere",
        particle="ez ba al ote omen ohi behar nahi ahal ezin ari",
        auxiliary="""da dira zen ziren naiz gara zara zarete dut du dugu duzu duzue dute ditut ditu
            ditugu dituzu dituzte zuen zuten zituen zituzten dio diote dizu dit zaio zaie zait zaizu
            dago daude zegoen zeuden daiteke daitezke dezake ditzake dezakezu ditzakezu den diren
            duen duten dituen dituzten duzun dituzun dagoen dauden dela direla duela denean direnean
            duzunean bada badira badu baduzu badago badaude dadin daitezen""",
        determiner="""bat batek bati batean batera batetik batekin batez batzuk batzuek batzuetan
            hau hori hura hauek horiek haiek honek horrek honetan horretan hartan hauetan horietan
            asko gutxi gehiago guztia guztiak guztietan bakoitza bakoitzean""",
        postposition="""arte gabe bidez buruz gisa bezala zehar aurka kontra ondoren aurretik
            artean gainean azpian barruan ondoan aurrean atzean inguruan arabera""",
        genitive="nire zure gure bere haren haien beren honen horren baten bateko",
    ),
    endings=_lists(
        verb="tzen ten tzeko teko tuko tu du",
        genitive="ren ko go",
        inflected="a ak ek ari ei an ekin tik dik rik raino rantz entzat az ez",
    ),
    followers=_lists(
        open="open genitive inflected determiner postposition verb particle auxiliary",
        genitive="open genitive inflected determiner postposition auxiliary",
        inflected="determiner postposition",
        determiner="postposition",
        verb="particle auxiliary",
        particle="particle auxiliary",
    ),
)

GRAMMARS = {"es": _SPANISH, "eu": _BASQUE}
