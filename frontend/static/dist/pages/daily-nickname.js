import{ia as r,k as o,ma as m,wa as i}from"../chunks/UKSTEI6Z.js";var t=o("start-as-guest");r(t,async()=>{await i(t),t.method="post",t.submit(),await m()});
