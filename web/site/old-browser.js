// Runs before the page, in any browser however old, so it keeps to ES5.
(function () {
  /** @type {Record<string, string>} */
  var SENTENCES = {
    en: 'This browser is too old for Riverrook, or has WebAssembly turned off. Please use Chrome 111, Firefox 121, Safari 16.4 or a later one.',
    pl: 'Ta przeglądarka jest za stara dla programu Riverrook albo ma wyłączone WebAssembly. Użyj Chrome 111, Firefoksa 121, Safari 16.4 lub nowszej.',
    th: 'เบราว์เซอร์นี้เก่าเกินไปสำหรับ Riverrook หรือปิด WebAssembly ไว้ โปรดใช้ Chrome 111, Firefox 121, Safari 16.4 หรือรุ่นที่ใหม่กว่า',
    vi: 'Trình duyệt này quá cũ đối với Riverrook, hoặc đã tắt WebAssembly. Hãy dùng Chrome 111, Firefox 121, Safari 16.4 hoặc bản mới hơn.',
    zh: '此浏览器版本过旧或已禁用 WebAssembly，无法运行 Riverrook。请使用 Chrome 111、Firefox 121、Safari 16.4 或更新的版本。',
  };
  // The module `(module (func (param v128)))`, which is valid only where WebAssembly has SIMD.
  var SIMD_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0, 3, 2, 1, 0, 10, 4, 1, 2, 0, 11];

  var isRecent =
    'toReversed' in Array.prototype &&
    'DecompressionStream' in window &&
    'WebAssembly' in window &&
    WebAssembly.validate(new Uint8Array(SIMD_MODULE)) &&
    CSS.supports('selector(:has(a))') &&
    CSS.supports('color', 'color-mix(in srgb, red, red)');
  if (isRecent) return;

  var paragraph = document.createElement('p');
  paragraph.textContent = SENTENCES[navigator.language.slice(0, 2)] || SENTENCES.en || '';
  paragraph.style.cssText = 'max-width: 32em; margin: 4em auto; padding: 1em; font: 18px/1.5 sans-serif';
  document.body.appendChild(paragraph);
  // The page's own scripts are modules, which wait for the end of the document.
  window.stop();
})();
