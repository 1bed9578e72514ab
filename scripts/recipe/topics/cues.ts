/**
 * Kinds of phrase that bear on a change of topic, written by a language model in English, Arabic with its dialects, and
 * Chinese. Training decides what each kind is worth. ^ is the start of an utterance.
 */
const LISTS = {
  "moving on": `move on|moving on|move onto|move to|moving to|move us on|go on to|turn to|turning to|next item|next topic|
    next point|next question|next questions|next section|next part|next thing|next one|next up|next slide|next set|next agenda|
    the agenda|brings us to|brings me to|come to the|come on to|let's talk about|let's discuss|let's look at|let's start|let's go to|
    let's move|want to talk about|like to talk about|going to talk about|gonna talk about|last topic|final question|last question|
    questions now|hand over to|over to you|change the subject|^next|^now|^finally|^lastly|
    ننتقل|انتقل إلى|ننتقل إلى|وننتقل|لننتقل|الموضوع التالي|النقطة التالية|السؤال التالي|السؤال الأخير|البند التالي|المحور الثاني|
    نتحدث عن|نتكلم عن|نحكي عن|نهضرو على|خلينا نتكلم|خلنا نتكلم|خلينا نحكي|خلنا نروح|دعونا|دعنا|نأتي إلى|نيجي ل|ندوزو|نغير الموضوع|
    ^والآن|^الآن|^أخيرا|^وأخيرا|
    接下来|下一个问题|下一个话题|下一个环节|下一位|下面我们|下面请|下面有请|有请|第二个问题|第三个问题|第二个话题|第三个话题|
    最后一个问题|最后一个话题|最后一个环节|我们来聊|我们来谈|我们来看|我们聊一|我们再聊|聊一聊|谈一谈|换个话题|进入到下|进入下|^下面|^最后`,
  "another matter": `by the way|another question|another thing|one more thing|one more question|one other thing|the other thing|
    another issue|something else|i also need|i also want|i'm also looking|i am also|i also have|can you also|could you also|
    i'd also|i would also|also need|speaking of|what about|how about|what else|as for|^anyway|^regarding|^also|
    على فكرة|بالمناسبة|سؤال ثاني|سؤال تاني|سؤال آخر|حاجة تانية|شي ثاني|شي تاني|شغلة ثانية|موضوع ثاني|موضوع تاني|موضوع آخر|
    بالنسبة|وبالنسبة|بخصوص|وبخصوص|ماذا عن|وماذا عن|فيما يتعلق|وفيما يتعلق|من ناحية أخرى|من جهة أخرى|^المهم|^أما|^وأما|^وكمان|^صحيح|
    对了|还有一个问题|还有个问题|还有一个事|还有个事|还有就是|另外一个问题|另一个问题|再问|还想问|还想咨询|还想了解|顺便|再咨询|再帮我|
    我还想|我还有|^还有|^另外|^至于|^关于|^那还有|^哦对|^说到`,
  request: `i need|i'm looking for|i am looking for|looking for a|i'd like to|i would like to|i want to know|i want to ask|
    i wanted to ask|can i ask|could i ask|can you tell|could you tell|can you help|could you help|tell me|tell us|
    i have a question|i was wondering|how do i|how can i|where can i|find me|
    أريد|أود أن|عايز|عايزة|عاوز|أبغى|أبغي|أبي|بدي|بغيت|محتاج|ممكن|عندي سؤال|عندي مشكلة|أسألك|قل لي|قولي|قوليلي|خبرني|خبرنا|حدثنا|احكيلي|
    我想问|想问一下|想问问|请问|问一下|咨询一下|想咨询|想请教|请教一下|想了解|我想|我要|帮我|我需要|想请|能不能|介绍一下|分享一下`,
  "asking afresh": `^what|^how|^where|^when|^who|^which|^do you|^have you|^are you|^is there|^are there|^can i|^can you|
    ^هل|^ما هو|^ما هي|^ماذا|^كيف|^متى|^أين|^شو|^إيش|^وش|^شنو|^شلون|^إزاي|^وين|^فين|^واش|^كم|شخبار|شو أخبار|إيه أخبار|
    怎么|如何|什么时候|为什么|有没有|是什么|多少|哪里|哪些`,
  "fresh start": `^okay so|^ok so|^alright|^all right|^right so|^so|^okay um|^okay uh|^okay now|^okay well|^ok um|^well|^um so|
    ^طيب|^طب|^زين|^إذن|^يلا|^واخا|^أوكي|^انزين|^ماشي|
    ^那么|^好那|^好的那|^那我|^那好|^行那|^嗯那|^哦那|^那个|^那`,
  assent: `^yes|^yeah|^yep|^no|^nope|^sure|^exactly|^absolutely|^of course|^certainly|^right|^mm|^hmm|^uh huh|^oh|^i see|
    ^i agree|^me too|^unfortunately|^sorry|^i think|
    ^نعم|^لا|^لأ|^أيوه|^أيوا|^إي|^آه|^أكيد|^طبعا|^صح|^بالضبط|^بالظبط|^والله|^أجل|^بلى|^للأسف|^أعتقد|^اها|^مم|
    ^对|^是的|^是啊|^嗯|^没有|^不是|^可以|^有的|^没错|^当然|^哦|^啊|^不好意思|^抱歉|^我觉得|^是这样`,
  "going on": `^but|^because|^cause|^however|^therefore|^thus|^hence|^for example|^for instance|^in addition|^moreover|
    ^furthermore|^otherwise|^instead|^or|^and|^then|^as a result|^similarly|^nevertheless|^in fact|^in other words|^i mean|^yet|
    ^لكن|^ولكن|^لكنه|^ولكنه|^بس|^لأن|^لأنه|^لأنها|^لأني|^لذلك|^ولذلك|^لذا|^لهذا|^ولهذا|^وبالتالي|^مثلا|^فمثلا|^على سبيل المثال|^كما|^كذلك|
    ^وكذلك|^أيضا|^بالإضافة|^ومع ذلك|^إلا أن|^غير أن|^بل|^أو|^أي|^حيث|^إذ|^فإن|^فإذا|^فقد|^فقال|^فقالت|^فأجاب|^عشان|^يعني|^وإلا|
    ^但|^可是|^不过|^然而|^因为|^所以|^因此|^于是|^而|^并且|^同时|^此外|^例如|^比如|^也就是|^就是|^否则|^或者|^然后|^其中|^其次|^即`,
  "pointing back": `^he|^she|^it|^they|^his|^her|^its|^their|^this|^that|^these|^those|^such|^both|
    ^هو|^هي|^هم|^وهو|^وهي|^وهم|^فهو|^فهي|^هذا|^هذه|^وهذا|^وهذه|^ذلك|^وذلك|^تلك|^إنه|^إنها|^ده|^دي|^وده|^هاد|^هاي|^هذي|^ومنها|
    ^他|^她|^它|^这|^其|^该|^此|^上述`,
  thanks: `thank you|thanks|شكرا|مشكور|مشكورة|أشكرك|تسلم|يعطيك العافية|متشكر|谢谢|感谢|多谢|麻烦你了|麻烦了`,
  "winding up": `anything else|any other questions|any questions|any more questions|that's all|that's it|that is all|that will be all|
    that's about it|you're welcome|you are welcome|to sum up|in summary|in conclusion|
    أي خدمة|شيء آخر|هذا كل|العفو|ولا يهمك|الخلاصة|باختصار|وهكذا|
    还有什么|还有其他|还有别的|其他问题|其它问题|不客气|不用谢|就这些|就这么多|就到这|总之|总的来说|综上`,
  understood: `^okay|^ok|^great|^good|^perfect|^got it|^sounds good|^cool|^fine|^that's great|^that's good|^that sounds|
    ^تمام|^حسنا|^ممتاز|^جميل|^حلو|^خلاص|^فهمت|^مزيان|
    ^好|^行|^明白|^知道了|^了解|^哦好|^嗯好|明白了|知道了|^非常好`,
  greeting: `^hello|^hi|^hey|good morning|good afternoon|good evening|welcome to|how are you|
    السلام عليكم|مرحبا|أهلا|^ألو|^هلا|صباح الخير|مساء الخير|你好|您好|大家好|^喂|欢迎`,
  farewell: `goodbye|bye|have a nice day|have a good day|have a great day|see you|مع السلامة|إلى اللقاء|في أمان الله|باي|再见|拜拜|生活愉快`,
  "new scene": `^one day|^the next day|^the next morning|^meanwhile|^after|^later|^during|^in the morning|^following|
    ^وبعد|^بعد|^ولما|^وفي اليوم|^في اليوم|^وفي الغد|^ذات يوم|^وذات يوم|^وفي ذات|^وفي صباح|^وحدث|^وفي تلك|^في تلك|^وفي ذلك|^في عام|^وفي عام|^وفي سنة|
    ^有一天|^第二天|^后来|^次日|^与此同时|^随着`,
};

export const CUES: Record<string, string[]> = Object.fromEntries(
  Object.entries(LISTS).map(([kind, list]) => [kind, list.split(/\|\s*/)]),
);
