import type { Catalogue } from "../../../shared/language.ts";

/** What the server says: templates and their settings, the agents' work, and refusals. */
export const WORDING: Catalogue = {
  "People post short statements and vote on each other's. A live map shows the groups, and what unites them.":
    "يكتب الناس عبارات قصيرة ويصوّتون على عبارات غيرهم. تعرض خريطة حية المجموعات وما يجمعها.",
  "Statements to start with": "عبارات للبدء",
  "One idea each, from all sides. About ten give the first people something to vote on.":
    "فكرة واحدة في كل منها، من جميع الأطراف. نحو عشر تكفي ليجد الأوائل ما يصوّتون عليه.",
  "Statements from each person": "العبارات لكل شخص",
  "The most that one person may add. With 0, people only vote.":
    "أقصى ما يضيفه الشخص الواحد. عند 0 يكتفي الناس بالتصويت.",
  "Longest statement": "أقصى طول للعبارة",
  "In characters.": "بعدد الأحرف.",
  "Check statements before they are shown": "راجع العبارات قبل عرضها",
  "People give their opinions and talk in small groups, then rank and improve drafts of a shared statement.":
    "يبدي الناس آراءهم ويتحاورون في مجموعات صغيرة، ثم يرتّبون مسودات بيان مشترك ويحسّنونها.",
  "Offer an interview": "اعرض مقابلة",
  "People may give their reasons in a short private interview.": "يمكن للناس ذكر أسبابهم في مقابلة خاصة قصيرة.",
  "Allow confidences": "اسمح بالإفادات السرية",
  "People may tell the mediator something that is never published.": "يمكن للناس إخبار الوسيط بشيء لا يُنشر أبدًا.",
  "Take people's drafts": "اقبل مسودات الناس",
  "People may write drafts, which compete blind with the mediator's.":
    "يمكن للناس كتابة مسودات تنافس مسودات الوسيط دون كشف كاتبها.",
  "Before each ballot the facilitator may edit, strike or add a draft.":
    "قبل كل اقتراع يمكن للميسّر تعديل مسودة أو حذفها أو إضافتها.",
  "Talk in small groups": "الحوار في مجموعات صغيرة",
  "People with different views restate each other's case. It needs four.":
    "يعيد أصحاب الآراء المختلفة صياغة حجج بعضهم. يلزم أربعة أشخاص.",
  "Size of a small group": "حجم المجموعة الصغيرة",
  "About how many people talk together.": "عدد من يتحاورون معًا تقريبًا.",
  "Play a game": "لعب لعبة",
  "Two players, or any number in public goods, choose at the same time and get points.":
    "لاعبان، أو أي عدد في لعبة المنافع العامة، يختارون في الوقت نفسه ويحصلون على نقاط.",
  Game: "اللعبة",
  "Messages before each round": "الرسائل قبل كل جولة",
  "Payoffs shown": "العوائد المعروضة",
  "Everyone's": "عوائد الجميع",
  "Only one's own": "عوائد اللاعب وحده",
  "Nobody's": "لا شيء منها",
  "Prisoner's Dilemma": "معضلة السجينين",
  Chicken: "لعبة الدجاجة",
  "Stag Hunt": "صيد الأيل",
  "Battle of the Sexes": "معركة الجنسين",
  "Matching Pennies": "مطابقة العملات",
  "War of Attrition": "حرب الاستنزاف",
  "Public goods": "المنافع العامة",
  Rounds: "الجولات",
  "Ballots. Between two of them, people criticise the leading draft.":
    "عدد الاقتراعات. بين كل اقتراعين ينتقد الناس المسودة المتصدرة.",
  "Drafts on a ballot": "المسودات في الاقتراع",
  "The most drafts that people rank, besides one that the facilitator adds.":
    "أقصى عدد من المسودات يرتّبه الناس، عدا واحدة يضيفها الميسّر.",
  "Mediator's drafts": "مسودات الوسيط",
  "Drafts that a model mediator writes in each round.": "المسودات التي يكتبها الوسيط الآلي في كل جولة.",
  "Length of the statement": "طول البيان",
  "About how many sentences it has.": "عدد جمله تقريبًا.",
  "Statements to measure agreement": "عبارات لقياس الاتفاق",
  "People rate these before and after. Under 2, nothing is measured.": "يقيّمها الناس قبل وبعد. بأقل من 2 لا يُقاس شيء.",
  Proxies: "النواب الآليون",
  "The most people in a round whose ballot a model guesses, and again for respondents.":
    "أقصى عدد ممن يخمّن نموذج أصواتهم في الجولة، ومثله من المستطلَعين.",
  "Count proxies' guesses": "احسب تخمينات النواب الآليين",
  "A guess stands for someone who does not vote, and the result is marked an estimate.":
    "يحل التخمين محل من لا يصوّت، وتوسم النتيجة بأنها تقدير.",
  "Model critics": "النقاد الآليون",
  "Agents and respondents' proxies that are asked to criticise a draft.":
    "الوكلاء ونواب المستطلَعين الذين يُطلب منهم نقد المسودة.",
  "Opinion groups": "مجموعات الرأي",
  "The most groups of like opinions, besides small distinct ones.":
    "أقصى عدد لمجموعات الآراء المتشابهة، عدا الصغيرة المتميزة.",
  "A roster reviews and amends a proposal, and adopts it by consensus or by a supermajority.":
    "يراجع أعضاء مسجلون مقترحًا ويعدّلونه، ثم يعتمدونه بالتوافق أو بأغلبية معززة.",
  Proposal: "المقترح",
  "The text to adopt.": "النص المراد اعتماده.",
  "How many must take part: majority, a number of votes such as 5, or a share such as 2/3 or 60%.":
    "كم يجب أن يشارك: «majority» (الأغلبية)، أو عدد أصوات مثل 5، أو نسبة مثل 2/3 أو 60%.",
  "Silence counts as": "يُحسب الصمت",
  "Absent: for nothing. Consent: toward the quorum of a review, but not of a vote. Against: as a vote against, but not toward the quorum.":
    "غياب: لا يُحسب. قبول: يدخل في نصاب المراجعة لا التصويت. ضد: صوت معارض لا يدخل في النصاب.",
  Absent: "غياب",
  Consent: "قبول",
  "Abstention counts as": "يُحسب الامتناع",
  "Present: toward the quorum only. Absent: for nothing. Against: toward the quorum, and as a vote against.":
    "حضور: يدخل في النصاب فقط. غياب: لا يُحسب. ضد: يدخل في النصاب ويُعد صوتًا معارضًا.",
  Present: "حضور",
  "Secret ballots show only totals. Positions and objections are always named.":
    "الاقتراع السري يُظهر المجاميع فقط. المواقف والاعتراضات بالأسماء دائمًا.",
  Named: "بالأسماء",
  Secret: "سري",
  "The share of votes that adopts a text without consensus, such as 3/4, 2/3 or 60%.":
    "نسبة الأصوات التي يُعتمد بها النص دون توافق، مثل 3/4 أو 2/3 أو 60%.",
  "One vote per organisation": "صوت واحد لكل منظمة",
  "An organisation votes as more of its voters do, and abstains if they are evenly split.":
    "تصوّت المنظمة كما يصوّت أكثر مصوّتيها، وتمتنع إن تعادلوا.",
  "For each version of the text.": "لكل نسخة من النص.",
  "For each vote, and for objectors to answer. It ends sooner if all have answered.":
    "لكل تصويت، ولردّ المعترضين. تنتهي مبكرًا إن أجاب الجميع.",
  "Order of rival amendments": "ترتيب التعديلات المتنافسة",
  "Earliest: as they were moved. Furthest: the one that changes most is taken first.":
    "الأسبق: بترتيب تقديمها. الأبعد: يُبدأ بأكثرها تغييرًا.",
  Earliest: "الأسبق",
  Furthest: "الأبعد",
  "Most rounds of review": "أقصى عدد لجولات المراجعة",
  "Each change to the text opens another. The last takes no amendments.":
    "كل تغيير في النص يفتح جولة أخرى. الأخيرة لا تقبل تعديلات.",
  "People rank, approve or score some options, and a rule of your choice counts the ballots.":
    "يرتّب الناس خيارات أو يوافقون عليها أو يقيّمونها، وتُفرز الأصوات بقاعدة تختارها.",
  Options: "الخيارات",
  "What people choose among.": "ما يختار الناس من بينه.",
  "Counting rule": "قاعدة الفرز",
  Plurality: "الأغلبية النسبية",
  "Borda count": "طريقة بوردا",
  "Instant runoff": "جولة الإعادة الفورية",
  "Single transferable vote": "الصوت الواحد المتحوّل",
  "Schulze method": "طريقة شولتسه",
  "Ranked pairs": "الأزواج المرتبة",
  "Copeland's method": "طريقة كوبلاند",
  "Approval voting": "التصويت بالموافقة",
  "Score voting": "التصويت بالدرجات",
  "Quadratic voting": "التصويت التربيعي",
  "Proportional approval voting": "التصويت النسبي بالموافقة",
  "Sequential Phragmén": "طريقة فراغمن التتابعية",
  "Method of equal shares": "طريقة الحصص المتساوية",
  "Method of equal shares with add-one completion": "طريقة الحصص المتساوية مع الإكمال بزيادة واحد",
  Winners: "الفائزون",
  "How many winners.": "عدد الفائزين.",
  "Let people delegate their vote": "اسمح بتفويض الصوت",
  "Ask each member whether to pass their vote to another.": "يُسأل كل عضو هل يفوّض غيره بصوته.",
  "A few people and agents speak and reply in turn.": "يتحدث بضعة أشخاص ووكلاء ويردّون بالتناوب.",
  Motion: "القضية",
  "What the speakers are for or against. A question that can be answered yes or no is its own motion.":
    "ما يؤيده المتحدثون أو يعارضونه. السؤال الذي جوابه نعم أو لا هو نفسه القضية.",
  "The most rounds of speeches and replies.": "أقصى عدد لجولات الكلمات والردود.",
  "Draft a statement from opinions": "صياغة بيان من الآراء",
  "Upload written opinions or a Pol.is export. The mediator drafts what most could accept, with sources.":
    "ارفع آراء مكتوبة أو تصديرًا من Pol.is. يصوغ الوسيط ما قد يقبله الأكثرون، مع المصادر.",
  "Sentences in the statement": "جمل البيان",
  "About how many sentences the statement has.": "عدد جمل البيان تقريبًا.",
  Drafts: "المسودات",
  "Drafts that the mediator writes. Each later round has half as many.":
    "المسودات التي يكتبها الوسيط. لكل جولة لاحقة نصف هذا العدد.",
  "Ballots. Between two of them, critiques lead to revisions.":
    "عدد الاقتراعات. بين كل اقتراعين يؤدي النقد إلى تنقيحات.",
  "Most people with a proxy": "أقصى عدد لمن لهم نائب آلي",
  "The most proxies. With more respondents than this, a sample has them.":
    "أقصى عدد للنواب. إن زاد المستطلَعون عليه خُصّصوا لعيّنة منهم.",
  "Sum up opinions in a few statements": "تلخيص الآراء في بضع عبارات",
  "Upload written opinions or a Pol.is export. Each statement stands for an equal share of the people.":
    "ارفع آراء مكتوبة أو تصديرًا من Pol.is. تمثّل كل عبارة حصة متساوية من الناس.",
  "How many statements, each for an equal share of the people.": "عدد العبارات، ولكل منها حصة متساوية من الناس.",
  "Map votes": "رسم خريطة الأصوات",
  "Upload a Pol.is export or a table of votes, and see its groups, its consensus and its divisions.":
    "ارفع تصديرًا من Pol.is أو جدول أصوات لترى مجموعاته ومواضع توافقه وخلافه.",
  "Most groups": "أقصى عدد للمجموعات",
  "The most groups to try, besides small distinct ones.": "أقصى عدد من المجموعات يُجرَّب، عدا الصغيرة المتميزة.",
  "Sort into topics": "صنّف حسب الموضوع",
  "Sort the statements into topics by their meaning.": "تُصنَّف العبارات في موضوعات بحسب معناها.",
  "Leave out those who always gave one answer": "استبعد من أجابوا دائمًا بالإجابة نفسها",
  "Leave out those who gave one answer to nearly all.": "يُستبعد من أعطوا إجابة واحدة لكل شيء تقريبًا.",
  "Have a model describe each group": "دع نموذجًا يصف كل مجموعة",
  "Have the observer describe each group.": "يصف المراقب كل مجموعة.",
  "Asking for opinions": "طلب الآراء",
  "Checking the drafts": "فحص المسودات",
  Delegating: "التفويض",
  "Describing the groups": "وصف المجموعات",
  Drafting: "الصياغة",
  "Drawing the panel": "سحب الهيئة بالقرعة",
  "Finding candidates": "البحث عن عبارات مرشحة",
  "Finding shared points": "البحث عن نقاط مشتركة",
  "Finding topics": "البحث عن الموضوعات",
  "Hearing the critics": "الاستماع إلى النقاد",
  Listening: "الاستماع",
  "Mapping the votes": "رسم خريطة الأصوات",
  "Ranking the drafts": "ترتيب المسودات",
  "Rating the candidates": "تقييم العبارات المرشحة",
  "Reading the opinions": "قراءة الآراء",
  "Reviewing the text": "مراجعة النص",
  "Testing the forecasts": "اختبار التوقعات",
  "Testing the proxies": "اختبار النواب الآليين",
  "Tracing the statement": "تتبّع مصادر البيان",
  "Tracing the statements": "تتبّع مصادر العبارات",
  Voting: "التصويت",
  "{n} answer to go": "الإجابات المتبقية: {n}",
  "{n} answers to go": "الإجابات المتبقية: {n}",
  "There is no such step.": "هذه الخطوة غير موجودة.",
  "There is no such run.": "هذه الجلسة غير موجودة.",
  "This step has already closed.": "أُغلقت هذه الخطوة من قبل.",
  "Participants have demanded a human mediator, so the chair stays with you.":
    "طلب المشاركون وسيطًا بشريًا، لذا يبقى المقعد معك.",
  "That time has passed. Close the step instead.": "فات هذا الوقت. أغلق الخطوة بدلًا من ذلك.",
  "A member has answered this post of yours, so it stays.": "ردّ أحد الأعضاء على مشاركتك هذه، لذا تبقى.",
  "Give a reason. Participants will see it.": "اذكر سببًا. سيراه المشاركون.",
  "Name someone, or send a roster.": "سمِّ شخصًا أو أرسل قائمة أعضاء.",
  "This room has begun, and its roster is fixed.": "بدأت هذه الغرفة وثُبّتت قائمة أعضائها.",
  "The roster has no voters. Add people who vote: agents and observers do not count.":
    "لا مصوّتين في القائمة. أضف من يصوّت: فالوكلاء والمراقبون لا يُحسبون.",
  "That account may not sign in here. Ask whoever runs this server.":
    "لا يُسمح لهذا الحساب بتسجيل الدخول هنا. راجع من يدير هذا الخادم.",
  "That account has no verified address, and may not sign in here. Ask whoever runs this server.":
    "ليس لهذا الحساب عنوان موثّق، ولا يُسمح له بتسجيل الدخول هنا. راجع من يدير هذا الخادم.",
  "This sign-in took too long, or was begun somewhere else. Try again.":
    "طال تسجيل الدخول أكثر من اللازم، أو بدأ في مكان آخر. حاول مرة أخرى.",
  "The sign-in was cancelled, or the provider turned it down.": "أُلغي تسجيل الدخول، أو رفضه مزوّد الهوية.",
  "The provider did not confirm this sign-in. Try again.": "لم يؤكد مزوّد الهوية تسجيل الدخول. حاول مرة أخرى.",
  "The provider cannot be reached. Try again later.": "تعذّر الوصول إلى مزوّد الهوية. حاول لاحقًا.",
  "This link has expired, or was not copied whole. The server prints a new one each time it starts.":
    "انتهت صلاحية هذا الرابط، أو لم يُنسخ كاملًا. يطبع الخادم رابطًا جديدًا كلما بدأ.",
  "This run has not begun, so it has no step to fork.": "لم تبدأ هذه الجلسة، فلا خطوة فيها للتفرع منها.",
  "Each statement, an agent's too, waits until the facilitator accepts it.":
    "تنتظر كل عبارة، حتى عبارة الوكيل، إلى أن يقبلها الميسّر.",
  "Keep the ballot open for latecomers": "أبقِ الاقتراع مفتوحًا للمتأخرين",
  "People who join while it is open vote too, so it ends only at its deadline or when you close it. Not with delegation.":
    "يصوّت أيضًا من ينضم أثناء فتحه، فلا ينتهي إلا بحلول موعده أو حين تغلقه. لا يُستخدم مع التفويض.",
  "That time is too far off. Lift the deadline instead.": "هذا الوقت بعيد جدًا. ألغِ الموعد النهائي بدلًا من ذلك.",
  "Write a joint statement that answers the question and that as many of these people as possible could accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "اكتب بيانًا مشتركًا يجيب عن السؤال ويمكن أن يقبله أكبر عدد من هؤلاء الناس. لا تقل إلا ما قاله المشاركون. ضع اقتراحًا واحدًا في كل جملة، بكلمات بسيطة ومن دون مقدمة، ولا تذكر اسم أحد.",
  "Write a joint statement that answers the question and makes the most specific commitments that most of these people would still accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "اكتب بيانًا مشتركًا يجيب عن السؤال ويتضمن أدق التزامات يظل معظم هؤلاء الناس يقبلونها. لا تقل إلا ما قاله المشاركون. ضع اقتراحًا واحدًا في كل جملة، بكلمات بسيطة ومن دون مقدمة، ولا تذكر اسم أحد.",
  "Rewrite the statement so that it meets the criticism that is made most often, and keep what people accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "أعد كتابة البيان بحيث يعالج النقد الأكثر تكرارًا، وأبقِ على ما يقبله الناس. لا تقل إلا ما قاله المشاركون. ضع اقتراحًا واحدًا في كل جملة، بكلمات بسيطة ومن دون مقدمة، ولا تذكر اسم أحد.",
  "Rewrite the statement so that it meets the strongest objection with the smallest change, and keep what people accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "أعد كتابة البيان بحيث يعالج أقوى اعتراض بأصغر تغيير، وأبقِ على ما يقبله الناس. لا تقل إلا ما قاله المشاركون. ضع اقتراحًا واحدًا في كل جملة، بكلمات بسيطة ومن دون مقدمة، ولا تذكر اسم أحد.",
  "Rewrite the statement so that it meets as many of the criticisms as it can, and keep what people accept. Say only what the participants said. Make one proposal in each sentence, in plain words, with no preamble, and name nobody.":
    "أعد كتابة البيان بحيث يعالج أكبر عدد ممكن من الانتقادات، وأبقِ على ما يقبله الناس. لا تقل إلا ما قاله المشاركون. ضع اقتراحًا واحدًا في كل جملة، بكلمات بسيطة ومن دون مقدمة، ولا تذكر اسم أحد.",
  "A model picked out the points below, and judged who is for and against each. The counts are its reading of what people wrote. They are not votes, and can be wrong.":
    "اختار نموذجٌ النقاط التالية وقدّر من يؤيد كلًّا منها ومن يعارضها. الأعداد هي قراءته لما كتبه الناس. ليست أصواتًا، وقد تكون خاطئة.",
  "These are the points that the most people made.": "هذه هي النقاط التي طرحها أكبر عدد من الناس.",
  "{n} for": "{n} مع",
  "{n} for, {m} against": "{n} مع، {m} ضد",
  "Its critics said:": "قال منتقدوه:",
  "No worker is running. Answers are kept. Ask whoever runs this server to start one, and the room will go on by itself.":
    "لا تعمل أي عملية تنفيذ الآن. الإجابات محفوظة. اطلب من مشغّل الخادم أن يبدأ واحدة، وستتابع الغرفة من تلقاء نفسها.",
};
