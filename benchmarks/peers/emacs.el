;; For each line read, of a size and then marks with E for its own: print a row and
;; column, from 1. Emacs numbers its own marks 6, and the other side's 1.
(require 'gomoku)
(require 'seq)
(dolist (drawing '(gomoku-init-display gomoku-plot-square))
  (advice-add drawing :override #'ignore))
(while t
  (let* ((words (split-string (read-string "")))
         (size (string-to-number (car words))))
    (random (cadr words))
    (gomoku-start-game size size)
    (seq-do-indexed
      (lambda (mark cell)
        (unless (eq mark ?-)
          (gomoku-play-move
            (gomoku-xy-to-index (1+ (% cell size)) (1+ (/ cell size)))
            (if (eq mark ?E) 6 1))))
      (cadr words))
    (let ((square (or (gomoku-strongest-square) 0)))
      (princ (format "%d %d\n"
                     (gomoku-index-to-y square) (gomoku-index-to-x square))))))
