# Two capitalised words can be a product or a town. Where many start with a common given name,
# they are people, whatever the column is called. Names that are words too (Mark) are left out.
rules:
  - name: full_name
    class: person_name
    label: names that start with a common given name
    not_names: [company, brand, vendor, supplier, product, street, city, school]
    values: "(?i)^(\
      aaron|adam|ahmed|aisha|alexander|ali|amanda|amit|amy|ana|andrea|andreas|andrew|angela|\
      anita|anna|anne|anthony|antonio|ashley|barbara|benjamin|betty|brandon|brenda|brian|\
      camille|carlos|carmen|carol|carolyn|catherine|charles|christian|christina|christine|\
      christopher|cynthia|daniel|david|deborah|debra|dennis|diane|diego|dmitry|donald|donna|\
      dorothy|edward|elena|elizabeth|emily|emma|eric|erik|ethan|fatima|francesca|francisco|\
      gary|george|giovanni|giulia|giuseppe|gregory|hannah|hans|hassan|heather|helen|henry|\
      hiroshi|isabel|isabelle|ivan|jacob|james|jan|janet|jason|javier|jean|jeffrey|jennifer|\
      jeremy|jerry|jessica|jing|john|jonathan|jorge|jose|joseph|joshua|josé|joão|juan|julia|\
      julie|justin|karen|katherine|kathleen|keith|kelly|kenneth|kevin|kimberly|klaus|kyle|\
      larry|lars|laura|lauren|liam|linda|lisa|luca|lucas|lucia|luis|manuel|marco|margaret|\
      maria|marie|marta|martin|mary|maría|matthew|megan|melissa|michael|michel|michelle|\
      miguel|ming|mohamed|mohammed|monika|muhammad|nancy|natalia|nathalie|nathan|nicholas|\
      nicole|noah|olga|oliver|olivia|omar|pamela|paolo|patricia|patrick|paul|pedro|peter|\
      petra|philippe|pierre|piotr|priya|rachel|rahul|raj|rebecca|richard|robert|ronald|ruth|\
      ryan|samantha|samuel|sandra|sanjay|sara|sarah|scott|sean|sergey|sharon|shirley|simon|\
      sophia|sophie|stefan|stephanie|stephen|steven|susan|takashi|thomas|timothy|tyler|ursula|\
      wei|william|wolfgang\
      )( \\p{L}[\\p{L}'’.-]*){0,2} \\p{L}[\\p{L}'’-]+$"
    enough: 0.25
    match: {values: [Maria Okafor, JOHN Q. DOE, Jan van der Berg]}
    no_match: {values: [Mark down, Port Louis, Johnson Controls, Maria]}
