import{ha as r,k as o,la as m,va as i}from"../chunks/2AA5RFLH.js";var t=o("start-as-guest");r(t,async()=>{await i(t),t.method="post",t.submit(),await m()});
