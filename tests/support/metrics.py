from prometheus_client.parser import text_string_to_metric_families

METRICS_TOKEN = "a-token-for-the-tests"


def metric(site, name, **labels):
    answer = site.visitor().get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    [value] = [
        sample.value
        for family in text_string_to_metric_families(answer.raise_for_status().text)
        for sample in family.samples
        if (sample.name, sample.labels) == (f"rouge_noir_{name}", labels)
    ]
    return value
