import{k as o,ka as r,oa as m,ya as i}from"../chunks/LMGYPNCV.js";var t=o("start-as-guest");r(t,async()=>{await i(t),t.method="post",t.submit(),await m()});
