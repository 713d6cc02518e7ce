# yaml-language-server: $schema=../../lakevet.schema.json
lakevet: 1
object: "metric_view"
name: "yard.core.bins_metrics"
entries:
- kind: "metric"
  value: {
      "version": 1.1,
      "source": "yard.core.bins",
      "joins": [
        {
          "name": "depots",
          "source": "yard.core.depots",
          "on": "source.depot_id = depots.id"
        }
      ],
      "dimensions": [
        {
          "name": "depot_region",
          "expr": "depots.region"
        }
      ],
      "measures": [
        {
          "name": "bin_count",
          "expr": "COUNT(1)"
        },
        {
          "name": "total_amount",
          "expr": "SUM(source.amount)"
        },
        {
          "name": "average_amount",
          "expr": "AVG(source.amount)"
        }
      ]
    }
  approved: {"by": "steward", "at": "2027-01-01T11:59:40.368Z", "seal": "3c189f8aa8a00a56"}
