import{ja as r,k as o,na as m,xa as i}from"../chunks/GHH2TYDL.js";var t=o("start-as-guest");r(t,async()=>{await i(t),t.method="post",t.submit(),await m()});
