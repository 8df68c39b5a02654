import type { Catalogue } from "../../language.ts";

/** What the server sends in English: the wording of the built-in procedures, and errors. */
export const WORDING: Catalogue = {
  "Vote on statements, and add your own": "Vota afirmaciones y añade las tuyas",
  "Agree, disagree or pass on each statement. There are no replies. Other participants are not shown your name.":
    "Di si estás de acuerdo, en desacuerdo o pasas. No hay réplicas. Los demás participantes no ven tu nombre.",
  "Add a statement": "Añadir una afirmación",
  "Write one short statement that others can agree or disagree with. Keep to one idea.":
    "Escribe una afirmación breve con la que se pueda estar de acuerdo o no. Una sola idea.",
  "Do you agree with this statement?": "¿Estás de acuerdo con esta afirmación?",
  Agree: "De acuerdo",
  Disagree: "En desacuerdo",
  Pass: "Paso",
  "This is a simulation. Only agents voted.": "Es una simulación. Solo votaron agentes.",
  "Nobody voted.": "No votó nadie.",
  "Who took part": "Quién participó",
  People: "Personas",
  Votes: "Votos",
  Statements: "Afirmaciones",
  Groups: "Grupos",
  "Agents' votes, counted apart": "Votos de agentes, contados aparte",
  Agents: "Agentes",
  Statement: "Afirmación",
  "Written by": "Escrita por",
  "A person": "Una persona",
  "An agent": "Un agente",
  "Your view": "Tu opinión",
  "The mediator and the facilitator read your view. Other participants do not see it now, but its sentences may go into drafts, and the report may quote them with your name.":
    "Quien media y quien facilita leen tu opinión. Los demás no la ven ahora, pero sus frases pueden pasar a los borradores, y el informe puede citarlas con tu nombre.",
  Interviewer: "Entrevistador",
  "A short interview": "Una breve entrevista",
  "Why does this matter to you? Your replies help the mediator and your proxy to understand you. They are not published. If a person takes the interviewer's or the mediator's chair, they can read them.":
    "¿Por qué te importa esto? Tus respuestas ayudan a quien media y a tu representante de IA a entenderte. No se publican. Si una persona pasa a entrevistar o a mediar, podrá leerlas.",
  "The interviewer asks": "El entrevistador pregunta",
  "Ask this person one short, open question about the reasons behind what they wrote. Do not argue or give a view.":
    "Haz a esta persona una pregunta breve y abierta sobre los motivos de lo que escribió. No discutas ni opines.",
  "Your reply": "Tu respuesta",
  "Reply if you wish.": "Responde si quieres.",
  "In confidence": "En confianza",
  "Is there anything that only the mediator should know, such as what you could settle for? It is never quoted or published. If a person takes the mediator's chair, they can read it and your interview.":
    "¿Hay algo que solo deba saber quien media, como con qué te conformarías? Nunca se cita ni se publica. Si una persona asume la mediación, podrá leerlo, y también tu entrevista.",
  "Your own draft": "Tu propio borrador",
  "Write a short statement that you think everyone could accept. It may go on the ballot, without your name.":
    "Escribe una declaración breve que creas que todos podrían aceptar. Puede ir a votación, sin tu nombre.",
  "Where do you stand now?": "¿Qué opinas ahora?",
  "Where do you stand at the end?": "¿Qué opinas al final?",
  "Participants wrote these. How far do you agree with each?":
    "Esto lo escribieron los participantes. ¿Hasta qué punto estás de acuerdo con cada frase?",
  "Other participants see only the totals.": "Los demás participantes solo ven los totales.",
  "Talk in a small group": "Conversa en un grupo pequeño",
  "You are in a small group of people with different views. Put your case, then put someone else's in your own words. Only this group and the facilitator read what you write here.":
    "Estás en un grupo pequeño de personas con opiniones distintas. Expón tu postura y luego la de otra persona con tus palabras. Solo este grupo y quien facilita leen lo que escribas aquí.",
  "Your case": "Tu postura",
  "Tell your group what you think, and why.": "Cuenta a tu grupo qué piensas y por qué.",
  "Their case, in your words": "Su postura, con tus palabras",
  "Say what this person thinks and why, so that they would agree with how you put it.":
    "Di qué piensa esta persona y por qué, de modo que se reconozca en tus palabras.",
  "Is that fair?": "¿Es fiel?",
  "Is this a fair account of your case?": "¿Refleja esto fielmente tu postura?",
  "Yes, that is fair": "Sí, es fiel",
  "No, it misses something": "No, le falta algo",
  "What does it miss?": "¿Qué le falta?",
  Talk: "Conversar",
  "Say something to your group.": "Di algo a tu grupo.",
  "Write a draft": "Escribe un borrador",
  "Never repeat or hint at anything that you were told in confidence or in an interview.":
    "Nunca repitas ni insinúes nada que te hayan dicho en confianza o en una entrevista.",
  "From an interview, not to be repeated": "De una entrevista; no debe repetirse",
  "Review the drafts": "Revisa los borradores",
  "These drafts go on the ballot next. Participants will be shown any change that you make.":
    "Estos borradores irán a votación. Los participantes verán cualquier cambio que hagas.",
  "Draft {n}": "Borrador {n}",
  "Keep it": "Mantener",
  "Edit it": "Editar",
  "Strike it": "Retirar",
  "Edit the draft.": "Edita el borrador.",
  "Do you want to add a draft?": "¿Quieres añadir un borrador?",
  No: "No",
  Yes: "Sí",
  "Write the draft.": "Escribe el borrador.",
  "The facilitator changed the drafts before this ballot. You will see how after the vote.":
    "Quien facilita cambió los borradores antes de esta votación. Verás cómo después de votar.",
  "The facilitator edited this draft": "Quien facilita editó este borrador",
  "The facilitator struck this draft": "Quien facilita retiró este borrador",
  "The facilitator added this draft": "Quien facilita añadió este borrador",
  "Proxies are guessing": "Los representantes de IA están estimando",
  "Rate and rank the drafts": "Valora y ordena los borradores",
  "The drafts are in random order, and the ballot does not say who wrote which.":
    "Los borradores van en orden aleatorio, y la papeleta no dice quién escribió cada uno.",
  "If you have a proxy and do not answer, its guess is counted and marked as an estimate. Your own answer always replaces it.":
    "Si tienes un representante de IA y no respondes, se cuenta su suposición, marcada como estimación. Tu respuesta siempre la sustituye.",
  "The draft that came first": "El borrador que quedó primero",
  "How people rated it": "Cómo lo valoró la gente",
  Voted: "Votaron",
  "This result is an estimate. It counts proxies' guesses for people who did not answer.":
    "Este resultado es una estimación. Cuenta las suposiciones de la IA por quienes no respondieron.",
  "Only agents voted. That is no evidence of what real people think.":
    "Solo votaron agentes. Eso no indica lo que piensan personas reales.",
  "Improve the leading draft": "Mejora el borrador que va primero",
  "What would you do with this draft?": "¿Qué harías con este borrador?",
  "Keep it as it is": "Dejarlo como está",
  "Say what should change": "Decir qué debería cambiar",
  "Rewrite it myself": "Reescribirlo yo",
  "Edit the draft. Your version may go on the ballot, without your name.":
    "Edita el borrador. Tu versión puede ir a votación, sin tu nombre.",
  "Do you want to put an objection to this statement in the report, with your name?":
    "¿Quieres que conste en el informe una objeción a esta declaración, con tu nombre?",
  "The rules": "Las reglas",
  Rule: "Regla",
  "What it says": "Qué dice",
  "Who counts": "Quién cuenta",
  Quorum: "Cuórum",
  Silence: "Silencio",
  Abstention: "Abstención",
  "Review period": "Plazo de revisión",
  Changes: "Cambios",
  "Most rounds": "Máximo de rondas",
  "Rival amendments": "Enmiendas rivales",
  Objections: "Objeciones",
  "Live meetings": "Reuniones en directo",
  Adoption: "Aprobación",
  Supermajority: "Mayoría cualificada",
  Ballots: "Papeletas",
  "Voting period": "Plazo de votación",
  "Only voters count. An alternate counts when their voter gives no answer. Observers and agents may comment.":
    "Solo cuentan los votantes. Un suplente cuenta si su titular no responde. Observadores y agentes pueden comentar.",
  "{n} of {m}": "{n} de {m}",
  "Silence counts for nothing.": "El silencio no cuenta.",
  "Silence counts toward the quorum of a review, if anyone takes part. In a vote it counts for nothing.":
    "El silencio cuenta para el cuórum de una revisión, si alguien participa. En una votación no cuenta.",
  "Silence does not count toward the quorum. In a vote it counts against.":
    "El silencio no cuenta para el cuórum. En una votación cuenta en contra.",
  "Standing aside or abstaining counts toward the quorum, but not for or against.":
    "Hacerse a un lado o abstenerse cuenta para el cuórum, pero ni a favor ni en contra.",
  "Standing aside or abstaining counts for nothing.": "Hacerse a un lado o abstenerse no cuenta.",
  "Standing aside or abstaining counts toward the quorum. In a vote, abstaining counts against.":
    "Hacerse a un lado o abstenerse cuenta para el cuórum. En una votación, la abstención cuenta en contra.",
  "{n} day": "{n} día",
  "{n} days": "{n} días",
  "{n} hour": "{n} hora",
  "{n} hours": "{n} horas",
  "{n} minute": "{n} minuto",
  "{n} minutes": "{n} minutos",
  "An amendment needs a quorum and more than half of the votes. Any change opens a new review. The last round takes no amendments.":
    "Una enmienda necesita cuórum y más de la mitad de los votos. Todo cambio abre una nueva revisión. La última ronda no admite enmiendas.",
  "The earliest is taken first. Once one is carried, any that changes the same sentence falls.":
    "Se vota primero la más antigua. Aprobada una, decae cualquier otra que cambie la misma frase.",
  "The one that changes most is taken first. Once one is carried, any that changes the same sentence falls.":
    "Se vota primero la que más cambia. Aprobada una, decae cualquier otra que cambie la misma frase.",
  "Only its author can end an objection. Unanswered, it stands, even if the text changes. Giving another position on a later version resolves it.":
    "Solo su autor puede poner fin a una objeción. Sin respuesta, se mantiene aunque el texto cambie. Dar otra posición sobre una versión posterior la resuelve.",
  "The chair may minute your position. It counts only once you confirm it.":
    "La presidencia puede hacer constar tu posición en acta. Solo cuenta cuando la confirmas.",
  "With a quorum and no standing objection, the text is adopted. Otherwise it goes to a vote.":
    "Con cuórum y sin objeciones en pie, el texto se aprueba. Si no, se somete a votación.",
  "At least {n} in {m}": "Al menos {n} de cada {m}",
  "Each voter has one vote.": "Cada votante tiene un voto.",
  "Each organisation has one vote. It votes as more of its voters do, and abstains if they are evenly split.":
    "Cada organización tiene un voto. Vota como la mayoría de sus votantes y se abstiene si empatan.",
  "Everyone sees how each person voted.": "Todos ven qué votó cada persona.",
  "Only the totals of a vote are shown. Positions and objections are named.":
    "De una votación solo se muestran los totales. Las posiciones y objeciones llevan nombre.",
  "The roster": "La lista de miembros",
  Name: "Nombre",
  Organisation: "Organización",
  Standing: "Condición",
  "Stands in for": "Suple a",
  Voter: "Votante",
  Alternate: "Suplente",
  Observer: "Observador",
  "Agent, not a person": "Agente, no una persona",
  "Version {n}": "Versión {n}",
  "Review of version {n}": "Revisión de la versión {n}",
  "What changed": "Qué ha cambiado",
  "This is the last round, so the text cannot be amended.":
    "Es la última ronda, así que el texto no se puede enmendar.",
  "Objections that stand": "Objeciones en pie",
  Version: "Versión",
  Reason: "Motivo",
  "The chair removed these words.": "La presidencia retiró estas palabras.",
  Position: "Posición",
  "What is your position on this version?": "¿Cuál es tu posición sobre esta versión?",
  Comment: "Comentar",
  "Stand aside": "Hacerse a un lado",
  Object: "Objetar",
  "What is your comment, or your reason for objecting?": "¿Cuál es tu comentario o el motivo de tu objeción?",
  "Comment that does not count": "Comentario que no computa",
  "What would you like to say about this text?": "¿Qué quieres decir sobre este texto?",
  "An agent's comment": "Comentario de un agente",
  Reply: "Responder",
  "What is your reply?": "¿Qué respondes?",
  Amendment: "Enmienda",
  "Edit the text to read as you would have it. If it is carried, your wording stays in the text even if you later erase what you gave.":
    "Edita el texto para que diga lo que propones. Si se aprueba, tu redacción se queda en el texto aunque después borres lo que aportaste.",
  "Why should it change?": "¿Por qué debería cambiar?",
  "Withdraw or keep": "Retirar o mantener",
  "Do you withdraw your amendment?": "¿Retiras tu enmienda?",
  "Withdraw it": "Retirarla",
  "Suggested wording": "Redacción sugerida",
  "Which passage should change to meet the objection?": "¿Qué pasaje debería cambiar para atender la objeción?",
  "None: add to the end": "Ninguno: añadir al final",
  "Write new wording for that passage that would meet the objection. Give only the wording.":
    "Escribe una nueva redacción de ese pasaje que atienda la objeción. Da solo la redacción.",
  "Take up this wording": "Asumir esta redacción",
  "Do you move this wording as your amendment?": "¿Presentas esta redacción como enmienda tuya?",
  "Yes, I move it": "Sí, la presento",
  "Minute of a meeting": "Acta de una reunión",
  "Whose position is it?": "¿De quién es la posición?",
  "What position did they take?": "¿Qué posición tomó?",
  "What comment or reason did they give?": "¿Qué comentario o motivo dio?",
  "Confirm the minute": "Confirma el acta",
  "The chair has minuted this as your position. Is it right?":
    "La presidencia ha hecho constar esto como tu posición. ¿Es correcto?",
  "Yes, that is my position": "Sí, esa es mi posición",
  "No, it is not": "No, no lo es",
  "Positions on version {n}": "Posiciones sobre la versión {n}",
  "Counted toward the quorum": "Cuentan para el cuórum",
  "Needed for a quorum": "Necesarios para el cuórum",
  Answer: "Respuesta",
  Number: "Número",
  "Amendment {n}": "Enmienda {n}",
  "Vote on amendment {n}": "Votación de la enmienda {n}",
  "Moved by": "Presentada por",
  "A model suggested this wording.": "Un modelo sugirió esta redacción.",
  "The mediator suggested this wording.": "Quien media sugirió esta redacción.",
  "Should the text be changed in this way?": "¿Debe cambiarse el texto de este modo?",
  For: "A favor",
  Against: "En contra",
  Abstain: "Abstención",
  "Did not vote": "No votó",
  "Each organisation is counted once.": "Cada organización cuenta una vez.",
  "The amendment is carried.": "La enmienda queda aprobada.",
  "The amendment is lost.": "La enmienda queda rechazada.",
  "The amendment is lost, as there was no quorum.": "La enmienda queda rechazada por falta de cuórum.",
  "The amendment is withdrawn, as what its mover gave was erased.":
    "La enmienda queda retirada, porque se borró lo que aportó quien la propuso.",
  "It falls, as it clashes with or repeats amendment {n}.": "Decae, porque choca con la enmienda {n} o la repite.",
  "Your objection": "Tu objeción",
  "What becomes of your objection? If you do not answer, it stands.":
    "¿Qué pasa con tu objeción? Si no respondes, se mantiene.",
  "Resolved: I no longer object": "Resuelta: ya no me opongo",
  "Minuted: record it, but do not hold up the text": "En acta: que conste, pero sin frenar el texto",
  "Sustained: I still object": "Mantenida: sigo oponiéndome",
  Fate: "Desenlace",
  Resolved: "Resuelta",
  Minuted: "En acta",
  Sustained: "Mantenida",
  "Unanswered, so it stands": "Sin respuesta, así que se mantiene",
  "Renewed on a later version": "Renovada en una versión posterior",
  "Vote on the text": "Votación del texto",
  "An objection stands, so the text goes to a vote.":
    "Queda una objeción en pie, así que el texto se somete a votación.",
  "The review had no quorum, so the text goes to a vote.":
    "La revisión no tuvo cuórum, así que el texto se somete a votación.",
  "Should this text be adopted?": "¿Debe aprobarse este texto?",
  Result: "Resultado",
  "The text is adopted by consensus.": "El texto queda aprobado por consenso.",
  "The text is adopted by a vote.": "El texto queda aprobado por votación.",
  "The text is not adopted. The vote fell short of the supermajority.":
    "El texto no se aprueba. La votación no alcanzó la mayoría cualificada.",
  "The text is not adopted. There was no quorum.": "El texto no se aprueba. No hubo cuórum.",
  "The text is not adopted. The roster has no voters.": "El texto no se aprueba. La lista no tiene votantes.",
  "The adopted text": "El texto aprobado",
  "Strongly disagree": "Muy en desacuerdo",
  Neither: "Ni sí ni no",
  "Strongly agree": "Muy de acuerdo",
  "Choose.": "Elige.",
  "How far do you agree?": "¿Hasta qué punto estás de acuerdo?",
  "Put these in order, best first.": "Ordénalas, empezando por la mejor.",
  "Share out your budget.": "Reparte tu presupuesto.",
  "Give a list.": "Haz una lista.",
  mediator: "mediación",
  observer: "observación",
  interviewer: "entrevistador",
  "A step": "Un paso",
  "Participant {n}": "Participante {n}",
  "The facilitator made a new link to your seat. Whoever holds it can see and change your answers.":
    "Quien facilita creó un nuevo enlace a tu plaza. Quien lo tenga puede ver y cambiar tus respuestas.",
  "The server cannot be reached. Check your connection.": "No se puede acceder al servidor. Revisa tu conexión.",
  "Something went wrong. Try again.": "Algo ha fallado. Inténtalo de nuevo.",
  "That is too large to send.": "Es demasiado grande para enviarlo.",
  "That is not yours to answer, or is no longer there.": "No te corresponde responder a eso, o ya no está.",
  "You can post at most {n} of these.": "Puedes publicar {n} como máximo.",
  "This cannot be changed once posted.": "Esto no se puede cambiar una vez publicado.",
  "Nothing by that name is asked of you.": "No se te pide nada con ese nombre.",
  "This room has finished.": "Esta sala ha terminado.",
  "This seat has been given up.": "Se ha renunciado a esta plaza.",
  "This link does not work, or no longer does. Ask the facilitator for a new one.":
    "Este enlace no funciona o ha dejado de funcionar. Pide otro a quien facilita.",
  "This request to join was used before. Open the link afresh.":
    "Esta solicitud de acceso ya se usó. Abre el enlace de nuevo.",
  "You are no longer signed in.": "Tu sesión ha terminado.",
  "You are not signed in. Open your link again.": "No has iniciado sesión. Vuelve a abrir tu enlace.",
  "Give your name.": "Escribe tu nombre.",
  "Send at most {n} KB here.": "Envía aquí {n} KB como máximo.",
  "A name needs a letter or a digit.": "Un nombre necesita una letra o una cifra.",
  "That name could be taken for a chair's or an agent's. Choose another.":
    "Ese nombre podría confundirse con el de un cargo o un agente. Elige otro.",
  "This room is full.": "Esta sala está llena.",
  "That is too many requests. Wait a moment, and try again.":
    "Demasiadas solicitudes. Espera un momento y vuelve a intentarlo.",
  "Something went wrong on the server. Try again.": "Algo ha fallado en el servidor. Inténtalo de nuevo.",
  "What is your own view on the question, and why?": "¿Qué opinas tú sobre la pregunta, y por qué?",
  "How far do you agree with each statement?": "¿Hasta qué punto estás de acuerdo con cada texto?",
  "Put the statements in order, with the one that you most agree with first.":
    "Ordena los textos, empezando por aquel con el que estés más de acuerdo.",
  "The statement": "La declaración",
  "What does this statement get wrong or leave out? Name the one change that matters most to you. Your answer may be quoted in the published result.":
    "¿En qué se equivoca esta declaración o qué omite? Indica el cambio que más te importa. Tu respuesta puede citarse en el resultado publicado.",
  "Why can you not accept this statement? Your answer may be quoted in the published result.":
    "¿Por qué no puedes aceptar esta declaración? Tu respuesta puede citarse en el resultado publicado.",
  "Which one do you vote for?": "¿Por cuál votas?",
  "Put the options in order, with the best first.": "Ordena las opciones, empezando por la mejor.",
  "Choose every option that you approve of.": "Elige todas las opciones que apruebes.",
  "How do you rate each option?": "¿Cómo valoras cada opción?",
  "Very bad": "Muy mala",
  Bad: "Mala",
  Middling: "Regular",
  Good: "Buena",
  "Very good": "Muy buena",
  "Share your points among the options.": "Reparte tus puntos entre las opciones.",
  "Cast votes for or against the options. On one option, n votes cost n times n credits.":
    "Vota a favor o en contra de las opciones. En una opción, n votos cuestan n por n créditos.",
  "How much do you give to each project? Gifts are matched from a pool, the more so where many give.":
    "¿Cuánto das a cada proyecto? Un fondo complementa las donaciones, más cuanta más gente dona.",
  "The budget for all the projects is {n}.": "El presupuesto para todos los proyectos es {n}.",
  "Will you vote on this yourself, or pass your vote to someone whom you trust on it?":
    "¿Votarás tú o delegarás tu voto en alguien de tu confianza?",
  "I will vote myself.": "Votaré yo.",
  "No common ground": "Sin puntos en común",
  "How often two people took the same side": "Con qué frecuencia dos personas coincidieron",
  When: "Cuándo",
  "Same side": "Coincidencia",
  "By chance": "Por azar",
  Before: "Antes",
  After: "Después",
  "Agreement rose.": "El acuerdo aumentó.",
  "Agreement fell.": "El acuerdo disminuyó.",
  "There was no clear change.": "No hubo un cambio claro.",
  "Fewer than two opinions were given.": "Se dieron menos de dos opiniones.",
  "There were drafts, but nobody voted on them.": "Hubo borradores, pero nadie los votó.",
  "No draft was supported by what enough people wrote.":
    "Ningún borrador se apoyaba en lo escrito por suficientes personas.",
  "No statement won most of every group, and none was written that is expected to.":
    "Ninguna afirmación ganó la mayoría de todos los grupos, ni se escribió otra que previsiblemente la gane.",
  "Even to the best draft, at least half object, or more object than accept.":
    "Incluso al mejor borrador se opone al menos la mitad, o se oponen más de los que lo aceptan.",
  "The draft that came first was written by the mediator, a model.":
    "El borrador que quedó primero lo escribió quien media, un modelo.",
  "The draft that came first was written by the mediator, a model, and edited by the facilitator.":
    "El borrador que quedó primero lo escribió quien media, un modelo, y lo editó quien facilita.",
  "The draft that came first was written by the mediator, a person.":
    "El borrador que quedó primero lo escribió quien media, una persona.",
  "The draft that came first was written by the mediator, a person, and edited by the facilitator.":
    "El borrador que quedó primero lo escribió quien media, una persona, y lo editó quien facilita.",
  "The draft that came first was written by a participant.":
    "El borrador que quedó primero lo escribió un participante.",
  "The draft that came first was written by a participant, and edited by the facilitator.":
    "El borrador que quedó primero lo escribió un participante, y lo editó quien facilita.",
  "The draft that came first was added by the facilitator.": "El borrador que quedó primero lo añadió quien facilita.",
  "The draft that came first was added by the facilitator, and edited by the facilitator.":
    "El borrador que quedó primero lo añadió quien facilita, y lo editó quien facilita.",
  "The draft that came first was an earlier winner, with a participant's sentence added.":
    "El borrador que quedó primero es un ganador anterior, con una frase añadida de un participante.",
  "The draft that came first was an earlier winner, with a participant's sentence added, and edited by the facilitator.":
    "El borrador que quedó primero es un ganador anterior, con una frase añadida de un participante, y lo editó quien facilita.",
  "The draft that came first was an earlier winner, with a sentence taken out.":
    "El borrador que quedó primero es un ganador anterior, con una frase menos.",
  "The draft that came first was an earlier winner, with a sentence taken out, and edited by the facilitator.":
    "El borrador que quedó primero es un ganador anterior, con una frase menos, y lo editó quien facilita.",
  "The draft that came first was the question itself.": "El borrador que quedó primero es la propia pregunta.",
  "The draft that came first was the question itself, and edited by the facilitator.":
    "El borrador que quedó primero es la propia pregunta, y lo editó quien facilita.",
  "The draft that came first was put together from participants' sentences.":
    "El borrador que quedó primero se compuso con frases de los participantes.",
  "The draft that came first was put together from participants' sentences, and edited by the facilitator.":
    "El borrador que quedó primero se compuso con frases de los participantes, y lo editó quien facilita.",
  "Opening position": "Postura inicial",
  "Where you stand": "Tu postura",
  Speech: "Intervención",
  "Reply to the speeches": "Réplica a las intervenciones",
  "How the debate stands": "Estado del debate",
  "Criticise the statement": "Critica la declaración",
  "Rate the statements": "Valora las afirmaciones",
  "This room has begun, and its roster is fixed.": "Esta sala ya ha empezado y su lista está cerrada.",
  "This draft is no longer shown, because an erasure set it aside.":
    "Este borrador ya no se muestra, porque un borrado lo dejó sin efecto.",
  "A question": "Una pregunta",
  "A sentence that seems to repeat a confidence or an interview is cut before the ballot.":
    "Toda frase que parezca repetir una confidencia o una entrevista se quita antes de la votación.",
  "Cut from the mediator's draft, because it seems to repeat a confidence or an interview":
    "Quitado del borrador de la mediación, porque parece repetir una confidencia o una entrevista",
  "The text has changed, so earlier positions no longer count. Voters are asked for theirs again.":
    "El texto ha cambiado, así que las posturas anteriores ya no cuentan. Se pide de nuevo la suya a quienes votan.",
  "Amendment {n} is waiting, and falls without a vote if this one is carried. It would make this change instead":
    "La enmienda {n} está pendiente, y decae sin votación si se aprueba esta. Haría este otro cambio",
  "There were drafts, but too few ballots came in for a count.":
    "Hubo borradores, pero llegaron muy pocas papeletas para un recuento.",
  "Too few voted in the last ballot, so it had no count. The result is that of the ballot before it.":
    "En la última votación participó muy poca gente y no hubo recuento. El resultado es el de la votación anterior.",
  "Off the topic": "Fuera de tema",
  "Contradicted by the documents": "Los documentos lo contradicen",
  "Not supported by the documents": "Los documentos no lo respaldan",
};
