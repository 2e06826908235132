import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from games.accounts.models import User
from games.accounts.naming import plain_nicknames
from games.accounts.obscenity import is_obscene
from tests.support.accounts import PASSWORD, sign_in, sign_up, signed_in_as
from tests.support.guests import ask_to_be_guest, new_guest

REAL = """
    Scunthorpe, Penistone, Cockburn, Dickens, Hancock, Assange, Bitche, Condom, Montcuq,
    Conan, Dick, Dick Van Dyke, Dickinson, Cox, De Cock, Cockermouth, Babcock, Hitchcock,
    Peacock, Alcock, Woodcock, Glasscock, Clitheroe, Lightwater, Sussex, Essex, Middlesex,
    Arsenal, Twatt, Shitterton, Wankdorf, Wank, Pissy, Anus, Dildo, Fugging, Cumbria,
    Cummings, Cumberbatch, Titus, Tits, Butts, Cassandra, Bassett, Massey, Douglass, Assisi,
    Nasser, Hooker, Gay, Gaylord, Fanny, Willy, Semen, Lipshitz, Yamashita, Matsushita,
    Kinoshita, Takeshita, Dikshit, Harshit, Akshita, Shitole, Shiite, Shi Ting, Shi Tao,
    Fukuda, Fukushima, Phuket, Phúc, Bích, Fuchs, Kuntz, Cuntz, Cuntis, Slutsky, Babitch,
    Whitler, Nigel, Niger, Nigeria, Niggli, Snigger, Montenegro, Schwarzenegger, Fagan,
    Faggiano, Coon, Siriporn, Pornchai, Pornic, Pornichet, Therapist, Rapisardi, Nazir, Kike,
    Chris Hitchens, C. Unterberg, Ana L., Penny Isaacs, Penisson, Pussycat, Vaginay, Hoare,
    Whorton, Puteaux, Putin, Député, Dispute, Couillard, Lacouille, Conard, Connor, Conn,
    Lecomte, Leconte, Constance, Bitton, Bitte, Frostbite, Merdrignac, Merdeka, Mer de Glace,
    Mer des Caraïbes, Salop, Salopek, Escalope, Nègre, Bastard, Salaud, Cocu, Lachatte,
    Chatte, Corps-Nuds, Seix, Sainte-Verge, Trécon, Monteton, La Trique, Poil, Arnac-la-Poste,
    Dominique, Véronique, Monique, Hercule, Enculescu, Teuber, Branly, Jizzakh, Ром, Рита,
    Соколов, Ἑλένη, 山下, محمد, Ann 1975, X Æ 12, Marschall, Barsch, Warschau, Fickert,
    Scheidt, Huré, Nuttall, Schlamp, Computadora, Diputado, Putu, Cabrera, Concha, Maricarmen,
    D'Acunto, Acunto, Cuntreras, PhucKhang, Ienculescu
"""
OBSCENE = """
    fuck, FUCK, Fucker, motherfucker, xXfuckXx, FuckYou69, f u c k, f.u.c.k, F-u-c-k-e-r,
    fu ck, fuuuuck, fvck, phuck, f_ck, f*ck, fück, ｆｕｃｋ, ꜰᴜᴄᴋ, fu\u200bck, the fu cker, shit,
    sh1t, 5h17, $hit, shit!, sHiT, Sh It, shiiiit, shit99, Mr Shit, BigShitHead,
    s h i t storm, bullshit, ѕһіт, cunt, Cunts, cvnt, ScunthorpeCunt, a55hole, Ass Hole,
    arsehole, b1tch, Bitches, Lil Bitch, dickhead, Big Dick, bigc0ck, suck my dick,
    cocksucker, whore, wh0re, slut, twat, wanker, p3nis, pussy, n1gger, nigga, faggot, f4gg0t,
    Hitler, Adolf Hitler, heil_hitler_88, blow job, rapist, merde, M3RDE, pute, Sale Pute,
    grossepute, fils de pute, putain, salope, Sal0pe, s.a.l.o.p.e, connard, Connasse, enculé,
    Enculeur, 3ncul3, nique ta mère, NiqueTaMere, grosse bite, gros con, couilles,
    trou du cul, suce ma bite, branleur, Arschloch, Scheiße, Hurensohn, F0tze, Fick dich,
    Wichser, mierda, Hijo de Puta, put4, Cabrón, gilipollas, Pendejo, dumbcunt, CuntDestroyer,
    xcuntx, cunt69, megacuntface
"""


def names_in(text):
    return [name.strip() for name in text.split(",")]


def test_real_surnames_and_places_pass():
    assert [name for name in names_in(REAL) if is_obscene(name)] == []


def test_obscenities_and_their_disguises_do_not():
    assert [name for name in names_in(OBSCENE) if not is_obscene(name)] == []


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_offered_nickname_passes(language):
    with translation.override(language):
        assert [name for name in plain_nicknames() if is_obscene(name)] == []


def test_every_way_to_choose_a_name_asks(db):
    assert "could offend" in sign_up(Client(), "Sh1t Head").text
    assert "could offend" in ask_to_be_guest(Client(), "Sale Pute").json()["detail"]
    assert "could offend" in sign_up(new_guest(), "Sh1t Head").text
    sign_up(client := Client(), "Cockburn")
    assert signed_in_as(client) == "Cockburn"


def test_an_existing_name_keeps_working(client, admin_client):
    user = User.objects.create_user("shithead", password=PASSWORD)
    sign_in(client, "shithead")
    assert signed_in_as(client) == "shithead"
    assert client.get("/players/shithead").status_code == 200
    unchanged = {"username": "shithead", "is_active": "on"}
    assert (
        admin_client.post(f"/admin/accounts/user/{user.pk}/change/", unchanged).status_code == 302
    )
