export const SAMPLES = {
  Arabic:
    "خرج الصياد إلى البحر قبل الفجر كانت الريح هادئة والسماء صافية ألقى شبكته قرب الصخور وانتظر ساعة كاملة لم يصطد شيئا فعاد إلى بيته حزينا\n\n" +
    "أعلنت البلدية افتتاح مكتبة جديدة في وسط المدينة تضم المكتبة عشرين ألف كتاب يستطيع الزوار استعارة الكتب مجانا",
  Chinese:
    "周末我们坐火车去了海边。天气很好，孩子们一直在沙滩上玩。\n\n市图书馆下个月开始延长开放时间。读者可以在网上预约座位。",
  English:
    "Dr. Okafor reached the lab at 7 a.m. The freezer had failed overnight, and nobody knew why.\n\n" +
    "thanks for the photos we loved them the kids can't wait to visit again",
};
