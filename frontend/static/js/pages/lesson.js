import { Lesson } from "../guide/lesson.js";

new Lesson(/** @type {HTMLElement} */ (document.querySelector(".lesson")));
