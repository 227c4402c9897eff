format: jb-book
root: book/index
parts:
  - caption: Before you start
    chapters:
      - file: book/prerequisites
      - file: book/install
  - caption: Chapters
    numbered: 1
    chapters:
      - file: book/01-orthogonal-regression/index
        sections:
          - glob: book/01-orthogonal-regression/[0-9]*
          - file: book/01-orthogonal-regression/review
          - file: exercises/01-orthogonal-regression
          - file: book/01-orthogonal-regression/exam
      - file: book/02-pca/index
        sections:
          - glob: book/02-pca/[0-9]*
          - file: book/02-pca/review
          - file: exercises/02-pca
          - file: book/02-pca/exam
      - file: book/03-canonical-correlation/index
        sections:
          - glob: book/03-canonical-correlation/[0-9]*
          - file: book/03-canonical-correlation/review
          - file: exercises/03-canonical-correlation
          - file: book/03-canonical-correlation/exam
      - file: book/04-factor-model/index
        sections:
          - glob: book/04-factor-model/[0-9]*
          - file: book/04-factor-model/review
          - file: exercises/04-factor-model
          - file: book/04-factor-model/exam
      - file: book/05-double-pca/index
        sections:
          - glob: book/05-double-pca/[0-9]*
          - file: book/05-double-pca/review
          - file: exercises/05-double-pca
          - file: book/05-double-pca/exam
      - file: book/06-interval-pca/index
        sections:
          - glob: book/06-interval-pca/[0-9]*
          - file: book/06-interval-pca/review
          - file: exercises/06-interval-pca
          - file: book/06-interval-pca/exam
      - file: book/07-correspondence-analysis/index
        sections:
          - glob: book/07-correspondence-analysis/[0-9]*
          - file: book/07-correspondence-analysis/review
          - file: exercises/07-correspondence-analysis
          - file: book/07-correspondence-analysis/exam
      - file: book/08-groups/index
        sections:
          - glob: book/08-groups/[0-9]*
          - file: book/08-groups/review
          - file: exercises/08-groups
          - file: book/08-groups/exam
  - caption: Going further
    chapters:
      - file: book/which-method
      - file: book/your-own-data
      - file: book/gallery
  - caption: Teaching
    chapters:
      - file: book/instructors/index
        sections:
          - glob: book/instructors/[0-9]*
      - file: slides/index
  - caption: Appendices
    chapters:
      - file: book/appendices/notation
      - file: book/appendices/glossary
      - file: book/appendices/datasets
      - file: book/appendices/api
      - file: book/appendices/bibliography
