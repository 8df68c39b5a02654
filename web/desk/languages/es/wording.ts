import type { Catalogue } from "../../../shared/language.ts";

/** What the server says: templates and their settings, the agents' work, and refusals. */
export const WORDING: Catalogue = {
  "People post short statements and vote on each other's. A live map shows the groups, and what unites them.":
    "La gente escribe afirmaciones breves y vota las de los demás. Un mapa en vivo muestra los grupos y lo que los une.",
  "Statements to start with": "Afirmaciones iniciales",
  "One idea each, from all sides. About ten give the first people something to vote on.":
    "Una idea en cada una, de todas las posturas. Unas diez bastan para que los primeros tengan qué votar.",
  "Statements from each person": "Afirmaciones por persona",
  "The most that one person may add. With 0, people only vote.":
    "El máximo que puede añadir una persona. Con 0, solo se vota.",
  "Longest statement": "Longitud máxima de una afirmación",
  "In characters.": "En caracteres.",
  "Check statements before they are shown": "Revisar las afirmaciones antes de mostrarlas",
  "People give their opinions and talk in small groups, then rank and improve drafts of a shared statement.":
    "La gente opina y habla en grupos pequeños; luego ordena y mejora borradores de una declaración común.",
  "Offer an interview": "Ofrecer una entrevista",
  "People may give their reasons in a short private interview.":
    "Se pueden dar razones en una breve entrevista privada.",
  "Allow confidences": "Permitir confidencias",
  "People may tell the mediator something that is never published.":
    "Se puede contar a la mediación algo que nunca se publica.",
  "Take people's drafts": "Admitir borradores de la gente",
  "People may write drafts, which compete blind with the mediator's.":
    "La gente puede escribir borradores, que compiten a ciegas con los de la mediación.",
  "Before each ballot the facilitator may edit, strike or add a draft.":
    "Antes de cada votación, la facilitación puede editar, quitar o añadir un borrador.",
  "Talk in small groups": "Hablar en grupos pequeños",
  "People with different views restate each other's case. It needs four.":
    "Personas con opiniones distintas reformulan la postura ajena. Hacen falta cuatro.",
  "Size of a small group": "Tamaño de un grupo pequeño",
  "About how many people talk together.": "Cuántas personas hablan juntas, más o menos.",
  "Play a game": "Jugar",
  "Two players, or any number in public goods, choose at the same time and get points.":
    "Dos jugadores, o cualquier número en bienes públicos, eligen a la vez y reciben puntos.",
  Game: "Juego",
  "Messages before each round": "Mensajes antes de cada ronda",
  "Payoffs shown": "Pagos visibles",
  "Everyone's": "Los de todos",
  "Only one's own": "Solo los propios",
  "Nobody's": "Los de nadie",
  "Prisoner's Dilemma": "Dilema del prisionero",
  Chicken: "Juego de la gallina",
  "Stag Hunt": "Caza del ciervo",
  "Battle of the Sexes": "Batalla de los sexos",
  "Matching Pennies": "Pares o nones",
  "War of Attrition": "Guerra de desgaste",
  "Public goods": "Bienes públicos",
  Rounds: "Rondas",
  "Ballots. Between two of them, people criticise the leading draft.":
    "Votaciones. Entre una y otra se critica el borrador que va primero.",
  "Drafts on a ballot": "Borradores por votación",
  "The most drafts that people rank, besides one that the facilitator adds.":
    "El máximo de borradores que se ordenan, además del que añada la facilitación.",
  "Mediator's drafts": "Borradores de la mediación",
  "Drafts that a model mediator writes in each round.": "Borradores que escribe un modelo mediador en cada ronda.",
  "Length of the statement": "Longitud de la declaración",
  "About how many sentences it has.": "Cuántas frases tiene, más o menos.",
  "Statements to measure agreement": "Afirmaciones para medir el acuerdo",
  "People rate these before and after. Under 2, nothing is measured.":
    "Se valoran antes y después. Con menos de 2 no se mide nada.",
  Proxies: "Representantes de IA",
  "The most people in a round whose ballot a model guesses, and again for respondents.":
    "El máximo de personas por ronda cuyo voto estima un modelo, y otras tantas encuestadas.",
  "Count proxies' guesses": "Contar las estimaciones de los representantes",
  "A guess stands for someone who does not vote, and the result is marked an estimate.":
    "Una estimación sustituye a quien no vota, y el resultado se marca como estimado.",
  "Model critics": "Críticos de IA",
  "Agents and respondents' proxies that are asked to criticise a draft.":
    "Agentes y representantes de encuestados a los que se pide criticar un borrador.",
  "Opinion groups": "Grupos de opinión",
  "The most groups of like opinions, besides small distinct ones.":
    "El máximo de grupos de opiniones afines, además de los pequeños y singulares.",
  "A roster reviews and amends a proposal, and adopts it by consensus or by a supermajority.":
    "Una lista de miembros revisa y enmienda una propuesta, y la adopta por consenso o por mayoría cualificada.",
  Proposal: "Propuesta",
  "The text to adopt.": "El texto que se quiere adoptar.",
  "How many must take part: majority, a number of votes such as 5, or a share such as 2/3 or 60%.":
    "Cuántos deben participar: «majority» (la mayoría), un número de votos como 5, o una proporción como 2/3 o 60%.",
  "Silence counts as": "El silencio cuenta como",
  "Absent: for nothing. Consent: toward the quorum of a review, but not of a vote. Against: as a vote against, but not toward the quorum.":
    "Ausencia: no cuenta. Consentimiento: para el cuórum de una revisión, pero no de una votación. En contra: como voto en contra, pero no para el cuórum.",
  Absent: "Ausencia",
  Consent: "Consentimiento",
  "Abstention counts as": "La abstención cuenta como",
  "Present: toward the quorum only. Absent: for nothing. Against: toward the quorum, and as a vote against.":
    "Presencia: solo para el cuórum. Ausencia: no cuenta. En contra: para el cuórum y como voto en contra.",
  Present: "Presencia",
  "Secret ballots show only totals. Positions and objections are always named.":
    "El voto secreto solo muestra totales. Las posiciones y objeciones siempre llevan nombre.",
  Named: "Nominal",
  Secret: "Secreto",
  "The share of votes that adopts a text without consensus, such as 3/4, 2/3 or 60%.":
    "La proporción de votos que adopta un texto sin consenso, como 3/4, 2/3 o 60%.",
  "One vote per organisation": "Un voto por organización",
  "An organisation votes as more of its voters do, and abstains if they are evenly split.":
    "Una organización vota como la mayoría de sus votantes, y se abstiene si empatan.",
  "For each version of the text.": "Para cada versión del texto.",
  "For each vote, and for objectors to answer. It ends sooner if all have answered.":
    "Para cada votación, y para que respondan quienes objetan. Acaba antes si todos han respondido.",
  "Order of rival amendments": "Orden de las enmiendas rivales",
  "Earliest: as they were moved. Furthest: the one that changes most is taken first.":
    "La más antigua: según se presentaron. La más alejada: primero la que más cambia.",
  Earliest: "La más antigua",
  Furthest: "La más alejada",
  "Most rounds of review": "Máximo de rondas de revisión",
  "Each change to the text opens another. The last takes no amendments.":
    "Cada cambio del texto abre otra. La última no admite enmiendas.",
  "People rank, approve or score some options, and a rule of your choice counts the ballots.":
    "La gente ordena, aprueba o puntúa unas opciones, y los votos se cuentan con la regla que elijas.",
  Options: "Opciones",
  "What people choose among.": "Entre lo que se elige.",
  "Counting rule": "Regla de recuento",
  Plurality: "Mayoría simple",
  "Borda count": "Recuento de Borda",
  "Instant runoff": "Segunda vuelta instantánea",
  "Single transferable vote": "Voto único transferible",
  "Schulze method": "Método de Schulze",
  "Ranked pairs": "Pares ordenados",
  "Copeland's method": "Método de Copeland",
  "Approval voting": "Voto aprobatorio",
  "Score voting": "Voto por puntuación",
  "Quadratic voting": "Voto cuadrático",
  "Proportional approval voting": "Voto aprobatorio proporcional",
  "Sequential Phragmén": "Phragmén secuencial",
  "Method of equal shares": "Método de partes iguales",
  "Method of equal shares with add-one completion": "Método de partes iguales, completado de uno en uno",
  Winners: "Opciones ganadoras",
  "How many winners.": "Cuántas ganan.",
  "Let people delegate their vote": "Permitir delegar el voto",
  "Ask each member whether to pass their vote to another.": "Preguntar a cada miembro si cede su voto a otro.",
  "A few people and agents speak and reply in turn.": "Unas pocas personas y agentes hablan y replican por turnos.",
  Motion: "Moción",
  "What the speakers are for or against. A question that can be answered yes or no is its own motion.":
    "Aquello que se defiende o se rechaza. Una pregunta de sí o no ya es una moción.",
  "The most rounds of speeches and replies.": "El máximo de rondas de intervenciones y réplicas.",
  "Draft a statement from opinions": "Redactar una declaración a partir de opiniones",
  "Upload written opinions or a Pol.is export. The mediator drafts what most could accept, with sources.":
    "Sube opiniones escritas o una exportación de Pol.is. La mediación redacta lo que la mayoría podría aceptar, con sus fuentes.",
  "Sentences in the statement": "Frases de la declaración",
  "About how many sentences the statement has.": "Cuántas frases tiene la declaración, más o menos.",
  Drafts: "Borradores",
  "Drafts that the mediator writes. Each later round has half as many.":
    "Borradores que escribe la mediación. Cada ronda posterior tiene la mitad.",
  "Ballots. Between two of them, critiques lead to revisions.":
    "Votaciones. Entre una y otra, las críticas llevan a revisiones.",
  "Most people with a proxy": "Máximo de personas con representante de IA",
  "The most proxies. With more respondents than this, a sample has them.":
    "El máximo de representantes. Si hay más encuestados, los tiene una muestra.",
  "Sum up opinions in a few statements": "Resumir opiniones en unas pocas afirmaciones",
  "Upload written opinions or a Pol.is export. Each statement stands for an equal share of the people.":
    "Sube opiniones escritas o una exportación de Pol.is. Cada afirmación representa a una parte igual de la gente.",
  "How many statements, each for an equal share of the people.":
    "Cuántas afirmaciones, cada una para una parte igual de la gente.",
  "Map votes": "Trazar un mapa de votos",
  "Upload a Pol.is export or a table of votes, and see its groups, its consensus and its divisions.":
    "Sube una exportación de Pol.is o una tabla de votos, y mira sus grupos, sus consensos y sus divisiones.",
  "Most groups": "Máximo de grupos",
  "The most groups to try, besides small distinct ones.":
    "El máximo de grupos que se prueban, además de los pequeños y singulares.",
  "Sort into topics": "Clasificar por temas",
  "Sort the statements into topics by their meaning.": "Clasificar las afirmaciones en temas según su sentido.",
  "Leave out those who always gave one answer": "Excluir a quienes respondieron siempre lo mismo",
  "Leave out those who gave one answer to nearly all.": "Excluir a quienes respondieron lo mismo a casi todo.",
  "Have a model describe each group": "Que un modelo describa cada grupo",
  "Have the observer describe each group.": "El observador describe cada grupo.",
  "Asking for opinions": "Pidiendo opiniones",
  "Checking the drafts": "Comprobando los borradores",
  Delegating: "Delegando",
  "Describing the groups": "Describiendo los grupos",
  Drafting: "Redactando",
  "Drawing the panel": "Sorteando el panel",
  "Finding candidates": "Buscando candidatas",
  "Finding shared points": "Buscando puntos compartidos",
  "Finding topics": "Buscando temas",
  "Hearing the critics": "Escuchando las críticas",
  Listening: "Escuchando",
  "Mapping the votes": "Trazando el mapa de votos",
  "Ranking the drafts": "Ordenando los borradores",
  "Rating the candidates": "Valorando las candidatas",
  "Reading the opinions": "Leyendo las opiniones",
  "Reviewing the text": "Revisando el texto",
  "Testing the forecasts": "Probando las previsiones",
  "Testing the proxies": "Probando los representantes",
  "Tracing the statement": "Buscando las fuentes de la declaración",
  "Tracing the statements": "Buscando las fuentes de las afirmaciones",
  Voting: "Votando",
  "{n} answer to go": "falta {n} respuesta",
  "{n} answers to go": "faltan {n} respuestas",
  "There is no such step.": "Ese paso no existe.",
  "There is no such run.": "Esa sesión no existe.",
  "This step has already closed.": "Este paso ya se ha cerrado.",
  "Participants have demanded a human mediator, so the chair stays with you.":
    "Se ha exigido mediación humana, así que sigue en tus manos.",
  "That time has passed. Close the step instead.": "Ese momento ya pasó. Cierra el paso.",
  "A member has answered this post of yours, so it stays.":
    "Un miembro ha respondido a esta publicación tuya, así que se queda.",
  "Give a reason. Participants will see it.": "Indica un motivo. Lo verán quienes participan.",
  "Name someone, or send a roster.": "Nombra a alguien o envía una lista.",
  "This room has begun, and its roster is fixed.": "Esta sala ha empezado y su lista está cerrada.",
  "The roster has no voters. Add people who vote: agents and observers do not count.":
    "La lista no tiene votantes. Añade personas con voto: los agentes y los observadores no cuentan.",
  "That account may not sign in here. Ask whoever runs this server.":
    "Esa cuenta no puede iniciar sesión aquí. Consulta a quien lleva este servidor.",
  "That account has no verified address, and may not sign in here. Ask whoever runs this server.":
    "Esa cuenta no tiene una dirección verificada y no puede iniciar sesión aquí. Consulta a quien lleva este servidor.",
  "This sign-in took too long, or was begun somewhere else. Try again.":
    "Este inicio de sesión tardó demasiado o empezó en otro lugar. Inténtalo de nuevo.",
  "The sign-in was cancelled, or the provider turned it down.":
    "Se canceló el inicio de sesión, o el proveedor lo rechazó.",
  "The provider did not confirm this sign-in. Try again.":
    "El proveedor no confirmó este inicio de sesión. Inténtalo de nuevo.",
  "The provider cannot be reached. Try again later.": "No se puede contactar con el proveedor. Inténtalo más tarde.",
  "This link has expired, or was not copied whole. The server prints a new one each time it starts.":
    "Este enlace ha caducado o no se copió entero. El servidor muestra uno nuevo cada vez que se inicia.",
  "This run has not begun, so it has no step to fork.":
    "Esta sesión no ha empezado, así que no hay paso desde el que crear una variante.",
  "Each statement, an agent's too, waits until the facilitator accepts it.":
    "Cada afirmación, también la de un agente, espera hasta que quien facilita la acepte.",
  "Keep the ballot open for latecomers": "Mantener la votación abierta para quien llegue tarde",
  "People who join while it is open vote too, so it ends only at its deadline or when you close it. Not with delegation.":
    "También vota quien entre mientras está abierta, así que solo termina al vencer el plazo o cuando la cierres. No admite delegación.",
  "That time is too far off. Lift the deadline instead.":
    "Esa fecha queda demasiado lejos. Quita el plazo en su lugar.",
  "Write a joint statement that answers the question and that as many of these people as possible could accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "Escribe una declaración conjunta que responda a la pregunta y que pueda aceptar el mayor número posible de estas personas. Di solo lo que dijeron los participantes. Haz una propuesta por frase, con palabras sencillas, sin preámbulo y sin nombrar a nadie.",
  "Write a joint statement that answers the question and makes the most specific commitments that most of these people would still accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "Escribe una declaración conjunta que responda a la pregunta y asuma los compromisos más concretos que la mayoría de estas personas aún aceptaría. Di solo lo que dijeron los participantes. Haz una propuesta por frase, con palabras sencillas, sin preámbulo y sin nombrar a nadie.",
  "Rewrite the statement so that it meets the criticism that is made most often, and keep what people accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "Reescribe la declaración para que atienda la crítica más frecuente, y conserva lo que la gente acepta. Di solo lo que dijeron los participantes. Haz una propuesta por frase, con palabras sencillas, sin preámbulo y sin nombrar a nadie.",
  "Rewrite the statement so that it meets the strongest objection with the smallest change, and keep what people accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "Reescribe la declaración para que atienda la objeción más fuerte con el menor cambio, y conserva lo que la gente acepta. Di solo lo que dijeron los participantes. Haz una propuesta por frase, con palabras sencillas, sin preámbulo y sin nombrar a nadie.",
  "Rewrite the statement so that it meets as many of the criticisms as it can, and keep what people accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "Reescribe la declaración para que atienda tantas críticas como pueda, y conserva lo que la gente acepta. Di solo lo que dijeron los participantes. Haz una propuesta por frase, con palabras sencillas, sin preámbulo y sin nombrar a nadie.",
  "A model picked out the points below, and judged who is for and against each. The counts are its reading of what people wrote. They are not votes, and can be wrong.":
    "Un modelo eligió los puntos siguientes y juzgó quién está a favor y en contra de cada uno. Las cifras son su lectura de lo que la gente escribió. No son votos y pueden ser erróneas.",
  "These are the points that the most people made.": "Estos son los puntos que planteó más gente.",
  "{n} for": "{n} a favor",
  "{n} for, {m} against": "{n} a favor, {m} en contra",
  "Its critics said:": "Sus críticos dijeron:",
  "No worker is running. Answers are kept. Ask whoever runs this server to start one, and the room will go on by itself.":
    "No hay ningún proceso de trabajo en marcha. Las respuestas se guardan. Pide a quien administra este servidor que inicie uno, y la sala seguirá por sí sola.",
};
