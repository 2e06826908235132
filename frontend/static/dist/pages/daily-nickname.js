import{fa as r,ja as m,k as o,ua as i}from"../chunks/V37XHLHY.js";var t=o("start-as-guest");r(t,async()=>{await i(t),t.method="post",t.submit(),await m()});
