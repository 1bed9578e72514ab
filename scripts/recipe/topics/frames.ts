/**
 * The moves of a conversation, as frames. (a|b|) is a choice, X a phrase from the passage under discussion, S a
 * clause of it, N a number, and W a day or a time. The Arabic mixes the standard language with Egyptian, Gulf and Levantine.
 */
const en = {
  greet: ["(hi|hello|hey|good morning|hi there)(,|.|!)"],
  welcome: ["(hello|good afternoon|thanks for calling), (how can I help you|what can I do for you)( today|)?"],
  request: [
    "(I need|I want|I'm looking for|I am looking for|I'd like|I would like) (a|an|some|the|) X( on W| in X| for X| that has X|)( please|).",
    "(I need|I want|I'd like|I'm trying) to (find|book|get|know about|ask about|change|apply for) (a|the|my) X( for W| near X|).",
    "(can|could) you (help me find|help me with|tell me about|find me|give me information on|recommend) (a|the|some) X( in X| on W|)?",
    "(find|get|show|give) me (a|the nearest|the|directions to) X( please|)(.|)",
    "(please |)(set up|schedule|check|remind me about|look up) (a|the|my) X( for W| at W|)(.|)",
    "(what is|what's|where is|when is|is there|will there be) (a|the|my) X( in X| on W|)?",
    "I (have a question about|have a problem with|need help with|need information about) (my |the |)X.",
  ],
  shift: ["(also|and|okay|ok|so|well|great|thanks|by the way|one more thing|another question|now|actually)(,|.|)"],
  question: [
    "(what|how|when|where|why|who) (is|are|does|do|can|should|will) (I |the |my |)X( X|)(?|?|)",
    "(what about|how about|what if|what happens with|tell me about|and) (the |my |)X(?|?|)",
    "(can|do|should|will|must) I (get|need|use|have|apply for) X( for X|)?",
    "(is it true that|I heard that|does that mean|what if) S?",
    "S(.|,) (what should I do|is that right|can you help|how does that work)?",
  ],
  clarify: [
    "(do you have|are you|did you|would you like|do you want|have you|is it|is this about) X( or X|)?",
    "(what|which) (X|day|time|area|kind of X) (would you like|do you prefer|did you have in mind|do you need)?",
    "(sure|okay|certainly|I can help with that|there are N of them)(,|.) (do you have a preference|for how many|when would that be|which X)?",
  ],
  reply: [
    "(yes|no|yeah|nope|yes please|not yet|I think so|not sure)(.|)",
    "(yes|no)(,|) I (do|don't|am|am not|have|did|would)(.|)",
    "(yes,|no,|) (I'd prefer|it should be|I need it for|I would like|let's try|make it|I have) (X|W|N)( please|).",
    "(it doesn't matter|any is fine|X please|W|W, for N)(.|)",
  ],
  answer: [
    "S.",
    "S. S.",
    "(yes|no|sure|in that case|of course|unfortunately|well), S.",
    "(you can|you must|you will need|you may|we offer|there is) X(,| and| if) S.",
  ],
  offer: [
    "(I have|I found|there is|I recommend|how about) X(, at W| in X| for N|). (would you like that|shall I book it|does that work)?",
    "(the X is|it is|that will be|the number is|your reference is) (N|N|X|at W).",
    "(done|okay|all set|sorry)(,|.) (your|the) X (is|is not) (confirmed|available|set)( for W|).",
  ],
  followUp: [
    "(can I get|could you give me|what is|what's|I need|may I have) (the|their|its) (number|address|price|time|details|X)( please| for that|)?",
    "(that sounds good|great|yes|perfect|okay)(,|.) (please book it|go ahead|I'll take that one|how much is it|how long does it take)( for N| on W|)(.|?)",
    "(is that|does it have|are they|is it) X?",
  ],
  more: ["(is there anything else I can help with|anything else|can I do anything else for you|will that be all)?"],
  thanks: [
    "(great, |ok |no, |perfect. |)(thanks|thank you|thank you so much)(, that's all I need| for your help|, goodbye|)(.|!|)",
  ],
  close: ["(you're welcome|you are welcome|no problem|glad to help|my pleasure)(, have a nice day|. goodbye|)(.|!)"],
  nod: ["(yeah|right|okay|mm hmm|uh huh|I see|really|oh|sure|exactly|wow|um)"],
  time: ["(monday|tuesday|wednesday|thursday|friday|saturday|sunday|today|tomorrow|this week|N pm|N am|N:30)"],
};

export type Frames = typeof en;

const ar: Frames = {
  greet: ["(السلام عليكم|مرحبا|ألو|صباح الخير|هلا|أهلا)(،|.|)"],
  welcome: ["(أهلا وسهلا|وعليكم السلام|حياك الله)، (كيف أقدر أساعدك|أقدر أساعدك إزاي|تفضل|بماذا أخدمك)(؟|)"],
  request: [
    "(أريد|عايز|أبغى|بدي|محتاج|أبي|كنت حابب) (أسأل عن|أعرف|أحجز|أستفسر عن|أغير|) X( W| في X|)( لو سمحت|).",
    "(ممكن|هل يمكن أن|تقدر) (تساعدني في|تقول لي عن|تشرح لي|تدلني على) X؟",
    "عندي (سؤال عن|مشكلة في|استفسار بخصوص) X.",
    "(خلينا نتكلم عن|بالنسبة ل|بخصوص|قل لي شو أخبار|إيه أخبار|شلون) X(؟|.|)",
  ],
  shift: ["(طيب|وكمان|على فكرة|بالمناسبة|سؤال ثاني|حاجة تانية|زين|المهم|تمام|شكرا)(،|)"],
  question: [
    "(ما هو|ما هي|كيف|متى|أين|لماذا|إيه|إزاي|شو|وين|ليش|شنو|كم) X( X|)(؟|؟|)",
    "(وماذا عن|وبالنسبة ل|طب و|هل أحتاج|هل يوجد|في) X؟",
    "(هل صحيح أن|سمعت إن|يعني) S؟",
  ],
  clarify: ["(هل عندك|هل تريد|تقصد|حضرتك عايز|تبي|بدك) X( ولا X| أو X|)؟", "(أي|أنهي) (X|يوم|نوع) (تفضل|يناسبك)؟"],
  reply: ["(نعم|لا|أيوه|إي|لأ|أكيد|مش عارف|ما أدري|لسه)( X| صحيح| والله||)(.|)", "(أفضل|خليها|يكون) (X|W|N)(.|)"],
  answer: ["S.", "S، S.", "(نعم|لا|طبعا|والله|شوف|يعني|بص|للأسف)، S.", "(يمكنك|لازم|تقدر|عندنا) X S."],
  offer: ["(عندنا|يوجد|فيه) X( W| ب N|)، (يناسبك|تحب أحجز|تمام كده)؟", "(تم|خلاص|حاضر)، X (جاهز|مؤكد|رقمه N)."],
  followUp: ["(وكم|بكم|ممكن|وإيش|طيب و) (سعره|الرقم|العنوان|المدة|التفاصيل)؟", "(وهل هذا|يعني هو|وده|وهذا) X؟"],
  more: ["(أي خدمة ثانية|تحتاج شيئا آخر|في حاجة تانية)؟"],
  thanks: ["(تمام |لا |طيب |)(شكرا|شكرا جزيلا|مشكور|يعطيك العافية|تسلم)(.|)"],
  close: ["(العفو|ولا يهمك|تحت أمرك|الله يعافيك)(، مع السلامة|)(.|)"],
  nod: ["(أيوه|إي|آه|صح|طيب|تمام|اها|مم|والله|بالضبط|إن شاء الله|زين|أوكي|يعني|الحمد لله|okay|yeah)"],
  time: ["(اليوم|بكرة|باجر|يوم الخميس|يوم السبت|الأسبوع الجاي|الساعة N)"],
};

const zh: Frames = {
  greet: ["(你好|喂|喂你好|您好|哎你好)(，|。|)"],
  welcome: ["(您好|你好)，(请问有什么可以帮您|很高兴为您服务|请讲|请问您要办理什么业务)(？|。)"],
  request: [
    "(我想|我要|我需要|想|麻烦帮我)(问一下|咨询一下|查一下|办理|了解一下|预订|改一下)(这个|那个|我的|)X(的事|的问题|)(。|)",
    "(请问|问一下)(你们|)(有没有|能不能办|怎么办理)X(？|啊|)",
    "我(的|那个|这边)X(有点问题|用不了|怎么回事|不太明白)(。|啊|)",
    "(我们来说说|再说一下|关于|接下来是)X(。|吧|)",
  ],
  shift: ["(另外|还有|对了|还有一个问题|那|好的那|顺便问一下|再问一下|然后|行那)(，|)"],
  question: [
    "(那|这个|)X(是什么|怎么弄|是多少|在哪里|什么时候|为什么X|有什么要求|可以吗)(？|呢|啊|)",
    "(那|如果是)X(呢|怎么办)(？|)",
    "(是不是|听说|就是说)S(吗|是吧)(？|)",
  ],
  clarify: [
    "(请问|那|)您(是|有|要|说的是)X(吗|还是X|对吗)(？|)",
    "(请问|麻烦说一下)您的(X|号码|姓名)(是多少|是哪个|)(？|)",
  ],
  reply: ["(对|是的|没有|不是|有|嗯对|对对对|还没有|可以|不清楚)(。|)", "(是|就是|我要|应该是)(X|W|N)(。|的|)"],
  answer: [
    "S。",
    "S，S。",
    "(是这样的|对的|嗯|这个的话|不好意思|可以的)，S。",
    "(您可以|您需要|我们这边|建议您)X，S。",
  ],
  offer: [
    "(这边|我们)(有|查到)X(，W|，N元|)，(您看可以吗|需要吗)？",
    "(好的|稍等)，(已经帮您|这边给您)(办好|登记|查到)X了。",
  ],
  followUp: ["(那|那这个|)(要多久|多少钱|怎么操作|电话是多少|需要带什么)(？|呢|啊)", "(那它|这个)(是|有)X(吗|吧)(？|)"],
  more: ["(请问|)还有(其他|什么)(问题|可以帮您的)吗(？|)"],
  thanks: ["(好的|行|没有了|哦好|明白了)(，|)(谢谢|谢谢你|麻烦你了|)(。|啊|)"],
  close: ["(不客气|不用谢|应该的|感谢来电)(，再见|，祝您生活愉快|)(。|)"],
  nod: ["(嗯|嗯嗯|对|哦|好|好的|是|啊|是吧|对对|行|呃|这样啊)"],
  time: ["(今天|明天|下周|周五|周末|下午N点|N号)"],
};

export const FRAMES: Record<string, Frames> = { ar, en, zh };
