"""The headings and roles that class lists use, in lower case with no accents or spaces.

Where a list has two headings of a kind, the one that comes earlier here is used.
"""


def _words(text: str) -> list[str]:
    return text.split()


GIVEN = _words("""
    firstname givenname forename first given firstnames givennames forenames fname christianname
    preferredfirstname preferredforename preferredname legalfirstname legalforename prenom
    prenoms vorname vornamen rufname voornaam roepnaam primernombre nombres primeironome fornamn
    fornavn imie imiona jmeno keresztnev prenume ad\u0131 enwcyntaf имя ονομα 名
""")
FAMILY = _words("""
    lastname familyname surname last family lname secondname preferredlastname preferredsurname
    legallastname legalsurname lastinitial surnames lastnames surname1 lastname1 firstsurname
    nomdefamille nomfamille nomdusage nachname familienname achternaam apellidos apellido
    apellidopaterno primerapellido 1erapellido apellido1 cognome cognoms sobrenome apelido
    efternamn etternavn efternavn nazwisko prijmeni vezeteknev soyad soyad\u0131 cyfenw фамилия
    επωνυμο 姓
""")
# Columns that hold the start or the rest of a family name.
BEFORE_FAMILY = _words("tussenvoegsel tussenvoegsels voorvoegsel voorvoegsels")
AFTER_FAMILY = _words("""
    apellidomaterno segundoapellido 2oapellido apellido2 secondsurname secondlastname surname2
    lastname2
""")
STUDENT = _words("""
    student pupil learner students pupils learners child children eleve eleves schuler schulerin
    alumno alumna alumnos estudiante estudiantes aluno aluna alunno studente leerling elev uczen
    ogrenci disgybl ученик 学生 學生
""")
FULL = _words("""
    fullname name names displayname legalname nom noms nomcomplet nombre nombrecompleto nome
    nomecompleto vorundnachname naam namn navn nume nama enw фио 姓名 氏名 名前 名字 이름 성명 الاسم
""")
WHOLE = [*FULL, *STUDENT]
ID = _words("""
    sisid sourcedid upn uniquepupilnumber studentid idnumber sisuserid pupilid learnerid id
    identifier studentnumber studentno pupilnumber admissionnumber admissionno adno localid
    stateid schoolid
""")
ROLE = _words("role usertype role1 roles userrole type position category rolle rol")
STATUS = _words("status enrolmentstatus enrollmentstatus statut estado title")
CLASS = _words("""
    class classname reggroup registrationgroup reg regclass form formgroup tutorgroup homeroom
    klasse classe clase klas klasa turma dosbarth
""")
YEAR = _words("year yeargroup ncyear grade gradelevel")
TEACHER = _words("teacher teachername")
_UNUSED = _words("""
    username login user gender sex group no nr number middlename schoolsisid school age notes note
    comments room house score total
""")
OTHER = [*CLASS, *YEAR, *TEACHER, *_UNUSED]
# Words that say whose name it is, as in "Name of the student" and "Nom de l'élève".
FILLERS = {
    *STUDENT,
    *_words("of the s de du des del da do dell l la el van schulers kindes enfant"),
}
JOINERS = _words("and et und y e en i och og ve")

STAFF = _words("""
    teacher teachers editingteacher classteacher headteacher staff faculty aide administrator
    admin principal proctor professor lecturer instructor coach classcoach facilitycoach parent
    guardian relative assistant teachingassistant ta tutor volunteer enseignant enseignante
    professeur lehrer lehrerin lehrkraft docente profesor profesora maestro maestra leerkracht
    nauczyciel
""")
ADULT_TITLES = _words("mr mrs ms mx dr")
GONE = _words("tobedeleted deleted inactive withdrawn left leaver transferred")
