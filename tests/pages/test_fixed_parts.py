from django.template import Context, Engine
from django.utils import translation

PAGE = """{% translate "Play" %} {% translate word %} {% translate "Play" as kept %}{{ kept }}
{% blocktranslate %}{{ name }}!{% endblocktranslate %}{% if name %} {% translate "Play"|add:name %}
{% url "daily" %} {% url "profile" name %}{% endif %}"""


def test_a_template_keeps_nothing_of_one_reader_for_the_next():
    def page(*loaders):
        return Engine(loaders=loaders, builtins=["django.templatetags.i18n"]).get_template("page")

    source = ("django.template.loaders.locmem.Loader", {"page": PAGE})
    plain, folded = page(source), page(("rouge_noir.template_loader.Loader", [source]))

    assert len(folded.nodelist) < len(plain.nodelist)
    for language, name, word in [("fr", "ann", "Daily"), ("en", "bob", "Races"), ("fr", "<", "")]:
        with translation.override(language):
            context = {"name": name, "word": word}
            assert folded.render(Context(context)) == plain.render(Context(context))
